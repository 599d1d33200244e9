import { t } from '@contract/i18n';
import type { SsoOutcome } from '@contract/schemas/sso';
import { LinearProgress } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { askAsVisitor, goToProvider, reloadSessionEverywhere } from '../../authProvider/session';
import { messageOf } from '../../dataProvider/failure';
import { AuthField, AuthForm, AuthHeading } from './AuthForm';
import { AuthStep, BackToSignIn, SaveCodes } from './AuthStep';
import { useJourney } from './journey';
import { WhileLinkWorks } from './WhileLinkWorks';
import { NO_TOKEN, useToken } from './mailed-link';

const LAST_COMPANY = 'ssoCompany';

function BackFromProvider({ query }: { query: string }): ReactElement {
  const navigate = useNavigate();
  const [problem, setProblem] = useState<string>();
  const [codes, setCodes] = useState<string[]>();
  const [notice, setNotice] = useState<SsoOutcome['notice']>();
  const hasAsked = useRef(false);
  useEffect(() => {
    async function finish(): Promise<void> {
      history.replaceState(history.state, '', '/auth/sso');
      const { needsCode, codes, next, notice } = await askAsVisitor('POST /auth/sso/finish', { query });
      if (notice) return setNotice(notice);
      if (needsCode) return navigate('/auth/verify', { replace: true, state: { next } });
      await reloadSessionEverywhere();
      return codes.length > 0 ? setCodes(codes) : navigate(next, { replace: true });
    }
    if (!hasAsked.current) finish().catch((error: unknown) => setProblem(messageOf(error)));
    hasAsked.current = true;
  }, [query, navigate]);
  if (notice) return <AuthHeading {...notice} />;
  if (codes) return <SaveCodes codes={codes} label={t('Continue to the portal')} to="/app" />;
  return problem ? (
    <AuthStep title={t('Single sign-on did not work')} text={problem} />
  ) : (
    <LinearProgress aria-label={t('Loading')} />
  );
}

export default function Sso(): ReactElement {
  const { search, hash } = useLocation();
  const { next } = useJourney();
  const token = useToken();
  const { state, company, purpose } = Object.fromEntries(new URLSearchParams(search));
  if (state) return <BackFromProvider query={search} />;
  if (hash.startsWith('#SAMLResponse=')) return <BackFromProvider query={hash.slice(1)} />;
  if (purpose === 'confirm' || purpose === 'test')
    return (
      <AuthForm
        title={purpose === 'test' ? t('Test single sign-on') : t('Confirm that this is you')}
        text={t('You sign in at your company’s provider, and come back here.')}
        submitLabel={t('Continue')}
        submit={() => goToProvider({ purpose })}
      />
    );
  if (token !== NO_TOKEN)
    return (
      <WhileLinkWorks kind="sso">
        <AuthForm
          title={t('Link your account')}
          text={t('Sign in at your company’s provider once. From then on that account opens the portal.')}
          submitLabel={t('Continue')}
          submit={() => goToProvider({ link: token })}
        />
      </WhileLinkWorks>
    );
  function start(values: { company: string }): Promise<void> {
    localStorage.setItem(LAST_COMPANY, values.company);
    return goToProvider({ ...values, next });
  }
  return (
    <>
      <AuthForm title={t('Single sign-on')} submitLabel={t('Continue')} submit={start}>
        <AuthField
          name="company"
          label={t('Your company’s sign-in name')}
          helperText={t('Your administrator knows it.')}
          defaultValue={company ?? localStorage.getItem(LAST_COMPANY) ?? ''}
          autoFocus
          required
        />
      </AuthForm>
      <BackToSignIn />
    </>
  );
}
