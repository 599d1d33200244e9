import { useState, type ReactElement } from 'react';
import { askAsVisitor } from '../../authProvider/session';
import { AuthField, AuthForm } from './AuthForm';
import { AuthStep, BackToSignIn } from './AuthStep';

export default function Forgot(): ReactElement {
  const [sentTo, setSentTo] = useState<string>();
  if (sentTo)
    return (
      <AuthStep
        title="Check your mail"
        text={`If ${sentTo} has an account, a link is on its way. It works once, within an hour.`}
      />
    );
  return (
    <>
      <AuthForm<{ email: string }>
        title="Reset your password"
        text="We will mail you a link. You will still need your authenticator or a recovery code."
        submitLabel="Send the link"
        submit={(values) => askAsVisitor('POST /auth/forgot', values).then(() => setSentTo(values.email))}
      >
        <AuthField name="email" label="Email" type="email" autoComplete="username" autoFocus required />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
