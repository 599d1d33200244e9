import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { askAsVisitor } from '../../authProvider/session';
import { AuthField, AuthForm } from './AuthForm';
import { BackToSignIn } from './AuthStep';

export default function SignUp(): ReactElement {
  const navigate = useNavigate();
  return (
    <>
      <AuthForm<BodyOf<'POST /auth/signup'>>
        title="Create an account"
        text="Tell us who you are. You choose a password next."
        submitLabel="Create my account"
        submit={(values) => askAsVisitor('POST /auth/signup', values).then(() => navigate('/auth/created'))}
      >
        <AuthField name="name" label="Your name" autoComplete="name" autoFocus required />
        <AuthField name="email" label="Work email" type="email" autoComplete="email" required />
        <AuthField name="companyName" label="Company name" autoComplete="organization" required />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
