import { LinearProgress } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { SsoOutcome } from '@contract/schemas/sso';
import { askAsVisitor, goToProvider, reloadSessionEverywhere } from '../../authProvider/session';
import { messageOf } from '../../dataProvider/http';
import { AuthField, AuthForm } from './AuthForm';
import { AuthStep, BackToSignIn, SaveCodes } from './AuthStep';
import { useJourney } from './journey';

const LAST_COMPANY = 'ssoCompany';

function BackFromProvider({ query }: { query: string }): ReactElement {
  const navigate = useNavigate();
  const [problem, setProblem] = useState<string>();
  const [codes, setCodes] = useState<string[]>();
  const hasAsked = useRef(false);
  useEffect(() => {
    async function finish(): Promise<void> {
      const { needsCode, codes, next } = await askAsVisitor<SsoOutcome>('sso/finish', { query });
      if (needsCode) return navigate('/auth/verify', { replace: true, state: { next } });
      await reloadSessionEverywhere();
      return codes.length > 0 ? setCodes(codes) : navigate(next, { replace: true });
    }
    if (!hasAsked.current) finish().catch((error: unknown) => setProblem(messageOf(error)));
    hasAsked.current = true;
  }, [query, navigate]);
  if (codes) return <SaveCodes codes={codes} label="Continue to the portal" to="/app" />;
  return problem ? (
    <AuthStep title="Single sign-on did not work" text={problem} />
  ) : (
    <LinearProgress aria-label="Loading" />
  );
}

export default function Sso(): ReactElement {
  const { search } = useLocation();
  const { next } = useJourney();
  const { state, token, company } = Object.fromEntries(new URLSearchParams(search));
  if (state) return <BackFromProvider query={search} />;
  if (token)
    return (
      <AuthForm
        title="Link your account"
        text="Sign in at your company’s provider once. From then on that account opens the portal."
        submitLabel="Continue"
        submit={() => goToProvider({ link: token })}
      />
    );
  function start(values: { company: string }): Promise<void> {
    localStorage.setItem(LAST_COMPANY, values.company);
    return goToProvider({ ...values, next });
  }
  return (
    <>
      <AuthForm title="Single sign-on" submitLabel="Continue" submit={start}>
        <AuthField
          name="company"
          label="Your company’s sign-in name"
          helperText="Your administrator knows it."
          defaultValue={company ?? localStorage.getItem(LAST_COMPANY) ?? ''}
          autoFocus
          required
        />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
