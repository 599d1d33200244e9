import { Button } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { EmptyState } from '../../ui/EmptyState';
import { PageSkeleton } from '../../ui/Skeletons';

export default function ConsentCallback(): ReactElement {
  const { code, state } = Object.fromEntries(useSearchParams()[0]);
  const navigate = useNavigate();
  const [problem, setProblem] = useState(code ? undefined : t('The consent was not given.'));
  const hasAsked = useRef(false);
  useEffect(() => {
    if (!code || hasAsked.current) return;
    hasAsked.current = true;
    dataProvider.call('POST /integrations/consent', { body: { code, state: state ?? '' } }).then(
      ({ integration }) => navigate(`/app/integrations/${integration.id}`, { replace: true }),
      (error: unknown) => setProblem(messageOf(error)),
    );
  }, [code, state, navigate]);
  if (!problem) return <PageSkeleton />;
  return (
    <EmptyState isPage title={t('Nothing was connected')} text={problem}>
      <Button component={Link} to="/app/integrations" variant="contained">
        {t('Back to integrations')}
      </Button>
    </EmptyState>
  );
}
