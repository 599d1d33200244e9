import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { askAsVisitor, reloadSessionEverywhere } from '../../authProvider/session';
import { AuthForm } from './AuthForm';
import { AuthStep } from './AuthStep';
import { useToken } from './mailed-link';
import { WhileLinkWorks } from './WhileLinkWorks';

export default function ConfirmAddress(): ReactElement {
  const token = useToken();
  const [isDone, setIsDone] = useState(false);
  if (isDone)
    return (
      <AuthStep
        title={t('Your address is changed')}
        text={t('Use the new one to sign in from now on.')}
        label={t('Go to the portal')}
        to="/app"
      />
    );
  return (
    <WhileLinkWorks kind="address">
      <AuthForm
        title={t('Confirm your new address')}
        text={t('You will sign in with the address that this link was sent to.')}
        submitLabel={t('Use this address')}
        submit={() =>
          askAsVisitor('POST /auth/address', { token })
            .then(reloadSessionEverywhere)
            .then(() => setIsDone(true))
        }
      />
    </WhileLinkWorks>
  );
}
