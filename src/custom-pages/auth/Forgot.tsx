import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { askAsVisitor } from '../../authProvider/session';
import { AuthField, AuthForm } from './AuthForm';
import { AuthStep, BackToSignIn } from './AuthStep';

export default function Forgot(): ReactElement {
  const [sentTo, setSentTo] = useState<string>();
  if (sentTo)
    return (
      <AuthStep
        title={t('Check your mail')}
        text={t('If {sentTo} has an account, a link is on its way. It works once, within an hour.', { sentTo })}
      />
    );
  return (
    <>
      <AuthForm<{ email: string }>
        title={t('Reset your password')}
        text={t('We will mail you a link. You will still need your authenticator or a recovery code.')}
        submitLabel={t('Send the link')}
        submit={(values) => askAsVisitor('POST /auth/forgot', values).then(() => setSentTo(values.email))}
      >
        <AuthField name="email" label={t('Email')} type="email" autoComplete="username" autoFocus required />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
