import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { api } from '../../dataProvider/http';
import { loadBranding } from '../../state/shell';
import { AuthField, AuthForm } from './AuthForm';

export default function SetUp(): ReactElement {
  const [query] = useSearchParams();
  const navigate = useNavigate();

  async function submit(values: object): Promise<void> {
    const { token } = await api.post<{ token: string }>('auth/setup', {
      ...values,
      token: query.get('token') || 'missing',
    });
    await loadBranding();
    await navigate(`/auth/activate?token=${token}`, { replace: true });
  }

  return (
    <AuthForm
      title="Set up your portal"
      text="Name your firm and its first admin. You choose a password next."
      submitLabel="Continue"
      submit={submit}
    >
      <AuthField name="firmName" label="Firm name" autoComplete="organization" autoFocus required />
      <AuthField name="name" label="Your name" autoComplete="name" required />
      <AuthField name="email" label="Your email" type="email" autoComplete="email" required />
      <AuthField
        name="timeZone"
        label="Time zone"
        required
        defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone}
        helperText="It decides when the firm’s day begins."
      />
      <AuthField
        name="currency"
        label="Currency"
        required
        defaultValue="USD"
        helperText="A three-letter code, for your day rates."
      />
    </AuthForm>
  );
}
