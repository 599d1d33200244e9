import { LinearProgress } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { askAsVisitor, reloadSessionEverywhere } from '../../authProvider/session';
import { AuthForm } from './AuthForm';
import { AuthStep, SaveCodes } from './AuthStep';
import { useLink, useToken } from './mailed-link';
import { NewCredentials } from './NewCredentials';

export default function Reset(): ReactElement {
  const token = useToken();
  const start = useLink('reset');
  const [codes, setCodes] = useState<string[]>();

  async function submit(values: Omit<BodyOf<'POST /auth/reset'>, 'token'>): Promise<void> {
    const reply = await askAsVisitor('POST /auth/reset', { ...values, token });
    await reloadSessionEverywhere();
    setCodes(reply.codes);
  }

  if (!start) return <LinearProgress aria-label={t('Loading')} />;
  if ('error' in start)
    return (
      <AuthStep
        title={t('This link cannot be used')}
        text={start.error}
        label={t('Get a new link')}
        to="/auth/forgot"
      />
    );
  if (codes?.length) return <SaveCodes codes={codes} />;
  if (codes)
    return (
      <AuthStep
        title={t('Your password is changed')}
        text={t('Every device has been signed out, and your API tokens are revoked. Sign in with the new password.')}
      />
    );
  return (
    <AuthForm
      title={t('Choose a new password')}
      text={t('For {email}.', { email: start.details.email })}
      submitLabel={t('Save the password')}
      submit={submit}
    >
      <NewCredentials {...start.details} />
    </AuthForm>
  );
}
