import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { askAsVisitor } from '../../authProvider/session';
import { AuthField, AuthForm } from './AuthForm';
import { BackToSignIn } from './AuthStep';

export default function SignUp(): ReactElement {
  const navigate = useNavigate();
  return (
    <>
      <AuthForm<BodyOf<'POST /auth/signup'>>
        title={t('Create an account')}
        text={t('Tell us who you are. You choose a password next.')}
        submitLabel={t('Create my account')}
        submit={(values) => askAsVisitor('POST /auth/signup', values).then(() => navigate('/auth/created'))}
      >
        <AuthField name="name" label={t('Your name')} autoComplete="name" autoFocus required />
        <AuthField name="email" label={t('Work email')} type="email" autoComplete="email" required />
        <AuthField name="companyName" label={t('Company name')} autoComplete="organization" required />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
