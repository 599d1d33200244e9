import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { loadBranding } from '../../authProvider/branding';
import { AuthField, AuthForm } from './AuthForm';
import { WhileLinkWorks } from './WhileLinkWorks';
import { useToken } from './mailed-link';

export default function SetUp(): ReactElement {
  const linkToken = useToken();
  const navigate = useNavigate();

  async function submit(values: Omit<BodyOf<'POST /auth/setup'>, 'token'>): Promise<void> {
    const { token } = await authProvider.call('POST /auth/setup', {
      body: {
        ...values,
        token: linkToken,
      },
    });
    await loadBranding();
    await navigate(`/auth/activate?token=${token}`, { replace: true });
  }

  return (
    <WhileLinkWorks kind="setup">
      <AuthForm
        title={t('Set up your portal')}
        text={t('Name your firm and its first admin. You choose a password next.')}
        submitLabel={t('Continue')}
        submit={submit}
      >
        <AuthField name="firmName" label={t('Firm name')} autoComplete="organization" autoFocus required />
        <AuthField name="name" label={t('Your name')} autoComplete="name" required />
        <AuthField name="email" label={t('Your email')} type="email" autoComplete="email" required />
        <AuthField
          name="timeZone"
          label={t('Time zone')}
          required
          defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone}
          helperText={t('It decides when the firm’s day begins.')}
        />
        <AuthField
          name="currency"
          label={t('Currency')}
          required
          defaultValue="USD"
          helperText={t('A three-letter code, for your day rates.')}
        />
      </AuthForm>
    </WhileLinkWorks>
  );
}
