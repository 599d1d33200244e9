import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { WebAuthn } from '@contract/schemas/factors';
import { LinearProgress, Link, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { authProvider } from '../../authProvider';
import { askAsVisitor, loadSession, reloadSessionEverywhere } from '../../authProvider/session';
import { makePasskey } from '../../dataProvider/passkeys';
import { sessionAtom } from '../../state/session';
import { AuthField, AuthForm } from './AuthForm';
import { AuthStep, SaveCodes } from './AuthStep';
import { CompanyStep } from './CompanyStep';
import { JoinWithSso } from './JoinWithSso';
import { useLink, useToken } from './mailed-link';
import { NewCredentials } from './NewCredentials';

function DeadInvitation({ error, code }: { error: string; code?: string }): ReactElement {
  const token = useToken();
  const [isRenewed, setIsRenewed] = useState(false);
  const title = t('This link cannot be used');
  if (isRenewed)
    return <AuthStep title={t('Check your mail')} text={t('A new invitation is on its way to the same address.')} />;
  if (code !== 'link-expired') return <AuthStep title={title} text={error} />;
  return (
    <AuthForm
      title={title}
      text={error}
      submitLabel={t('Send me a new link')}
      submit={() => askAsVisitor('POST /auth/activate/renew', { token }).then(() => setIsRenewed(true))}
    />
  );
}

/** Someone else's sign-in would send the invitee straight back here, so it is ended first. */
function SignInFirst({ title, text }: { title: string; text: string }): ReactElement {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  async function submit(): Promise<void> {
    await authProvider.call('POST /auth/logout');
    await reloadSessionEverywhere();
    await navigate('/auth/login', { state: { next: pathname + search } });
  }
  return (
    <AuthForm
      title={title}
      text={t('{text} That address already has a sign-in. Use it to accept.', { text })}
      submitLabel={t('Sign in')}
      submit={submit}
    />
  );
}

export default function Activate(): ReactElement {
  const token = useToken();
  const start = useLink('activate');
  const navigate = useNavigate();
  const session = useAtomValue(sessionAtom);
  const [hasAsked, setHasAsked] = useState(false);
  const [hasCompanyDetails, setHasCompanyDetails] = useState(false);
  const [wantsPassword, setWantsPassword] = useState(false);
  const [wantsPasskey, setWantsPasskey] = useState(false);
  const usesPasskey = wantsPasskey || (start !== undefined && 'details' in start && start.details.requiresPasskey);
  const made = useRef<{ passkey?: WebAuthn; until: number }>({ until: 0 });
  const [codes, setCodes] = useState<string[]>();
  useEffect(() => void loadSession().then(() => setHasAsked(true)), []);

  async function activate(values: Omit<BodyOf<'POST /auth/activate'>, 'token'>): Promise<void> {
    // A password that is refused must not cost a second passkey.
    const isNew = start !== undefined && 'details' in start && start.details.secret !== undefined;
    if (usesPasskey && isNew && !(Date.now() < made.current.until))
      made.current = { passkey: await makePasskey(token), until: Date.now() + 4 * MINUTE_MS };
    const passkey = usesPasskey ? made.current.passkey : undefined;
    const reply = await askAsVisitor('POST /auth/activate', { ...values, token, passkey });
    await reloadSessionEverywhere();
    if (reply.codes.length > 0) setCodes(reply.codes);
    else await navigate('/app');
  }

  if (!start || !hasAsked) return <LinearProgress aria-label={t('Loading')} />;
  if ('error' in start) return <DeadInvitation {...start} />;
  if (codes) return <SaveCodes codes={codes} label={t('Continue to the portal')} to="/app" />;

  const { email, name, companyName, invitedBy, secret, needsCredentials, customer, industries } = start.details;
  const title = t('Join {companyName}', { companyName });
  const text = invitedBy
    ? t('{invitedBy} invited you as {email}.', { invitedBy, email })
    : t('You will sign in as {email}.', { email });
  const usesSso = start.details.sso !== undefined && !wantsPassword;
  if (!usesSso && !secret && !needsCredentials && session?.profile.email !== email)
    return <SignInFirst title={title} text={text} />;
  if (customer && !hasCompanyDetails) {
    const save = (values: object): Promise<void> =>
      askAsVisitor('POST /auth/activate/customer', { ...values, token }).then(() => setHasCompanyDetails(true));
    return <CompanyStep customer={customer} industries={industries} invitation={text} submit={save} />;
  }
  if (usesSso)
    return (
      <JoinWithSso {...{ title, text, token }} details={start.details} onPassword={() => setWantsPassword(true)} />
    );
  return (
    <AuthForm
      title={title}
      text={text}
      submitLabel={secret ? t('Activate my account') : t('Accept the invitation')}
      submit={activate}
    >
      {secret && (
        <NewCredentials {...start.details} secret={usesPasskey ? undefined : secret} names={[name, companyName]} />
      )}
      {secret && usesPasskey && (
        <Typography>
          {t('Your browser will ask you to make a passkey, which signs you in with your fingerprint, face or PIN.')}
        </Typography>
      )}
      {secret && !start.details.requiresPasskey && (
        <Link component="button" type="button" onClick={() => setWantsPasskey(!wantsPasskey)}>
          {usesPasskey ? t('Use an authenticator app instead') : t('Use a passkey instead of an app')}
        </Link>
      )}
      {needsCredentials && (
        <>
          <AuthField
            name="password"
            label={t('Your existing password')}
            type="password"
            autoComplete="current-password"
            required
            helperText={t('If you have lost it, reset it from the sign-in page first.')}
          />
          <AuthField name="code" label={t('Code from your app')} autoComplete="one-time-code" required />
        </>
      )}
    </AuthForm>
  );
}
