import { Button, LinearProgress, Stack } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactElement } from 'react';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import { LIMITS } from '@contract/limits';
import type { ActivationDetails } from '@contract/schemas/auth';
import { loadSession } from '../../authProvider/session';
import { api, messageOf } from '../../dataProvider/http';
import { sessionAtom } from '../../state/session';
import { AuthField, AuthForm, AuthHeading } from './AuthForm';
import { AuthenticatorKey, RecoveryCodes } from './Enrollment';

/** A failure is returned rather than thrown, for the page to show. */
function startActivation(token: string): Promise<{ details: ActivationDetails } | { error: string }> {
  return api
    .post<{ details: ActivationDetails }>('auth/activate/start', { token })
    .catch((error: unknown) => ({ error: messageOf(error) }));
}

function Step({
  title,
  text,
  label,
  to,
  next,
  children,
}: {
  title: string;
  text: string;
  label: string;
  to: string;
  next?: string;
  children?: ReactElement;
}): ReactElement {
  return (
    <Stack spacing={2.5}>
      <AuthHeading title={title} text={text} />
      {children}
      <Button component={Link} to={to} state={{ next }} variant="contained" size="large">
        {label}
      </Button>
    </Stack>
  );
}

export default function Activate(): ReactElement {
  const { pathname, search } = useLocation();
  const token = new URLSearchParams(search).get('token') || 'missing';
  const navigate = useNavigate();
  const session = useAtomValue(sessionAtom);
  const [start, setStart] = useState<Awaited<ReturnType<typeof startActivation>>>();
  const [codes, setCodes] = useState<string[]>();
  useEffect(() => void loadSession().then(async () => setStart(await startActivation(token))), [token]);

  async function activate(values: object): Promise<void> {
    const reply = await api.post<{ codes: string[] }>('auth/activate', { ...values, token });
    await loadSession();
    if (reply.codes.length > 0) setCodes(reply.codes);
    else await navigate('/app');
  }

  if (!start) return <LinearProgress aria-label="Loading" />;
  if ('error' in start)
    return <Step title="This link cannot be used" text={start.error} label="Go to sign-in" to="/auth/login" />;
  if (codes) {
    return (
      <Step
        title="Save your recovery codes"
        text="Each signs you in once if you lose your authenticator. They are not shown again."
        label="Continue to the portal"
        to="/app"
      >
        <RecoveryCodes codes={codes} />
      </Step>
    );
  }

  const { email, companyName, invitedBy, secret, otpauthUrl = '' } = start.details;
  const [title, text] = [
    `Join ${companyName}`,
    invitedBy ? `${invitedBy} invited you as ${email}.` : `You will sign in as ${email}.`,
  ];
  if (!secret && session?.profile.email !== email) {
    return (
      <Step
        title={title}
        text={`${text} That address already has a sign-in. Use it to accept.`}
        label="Sign in"
        to="/auth/login"
        next={pathname + search}
      />
    );
  }
  return (
    <AuthForm
      title={title}
      text={text}
      submitLabel={secret ? 'Activate my account' : 'Accept the invitation'}
      submit={activate}
    >
      {secret && (
        <Stack spacing={2.5}>
          <input hidden readOnly autoComplete="username" value={email} />
          <AuthField
            name="password"
            label="New password"
            type="password"
            autoComplete="new-password"
            required
            helperText={`At least ${LIMITS.passwordMinCharacters} characters. A few unrelated words work well.`}
          />
          <AuthenticatorKey secret={secret} otpauthUrl={otpauthUrl} />
          <AuthField name="code" label="Code from the app" autoComplete="one-time-code" required />
        </Stack>
      )}
    </AuthForm>
  );
}
