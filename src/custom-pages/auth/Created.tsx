import type { ReactElement } from 'react';
import { INVITATION_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import { AuthStep } from './AuthStep';

export default function Created(): ReactElement {
  return (
    <AuthStep
      title={t('Your account is created')}
      text={t(
        'Open the link that we have mailed you to activate it. It works for {days} days. Have an authenticator app at hand.',
        { days: INVITATION_DAYS },
      )}
    />
  );
}
