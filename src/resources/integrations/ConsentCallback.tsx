import { Button } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router-dom';
import type { Integration } from '@contract/schemas/integrations';
import { api, messageOf } from '../../dataProvider/http';
import { EmptyState } from '../../ui/EmptyState';
import { PageSkeleton } from '../../ui/Skeletons';

export default function ConsentCallback(): ReactElement {
  const { code, state } = Object.fromEntries(useSearchParams()[0]);
  const navigate = useNavigate();
  const [problem, setProblem] = useState(code ? undefined : 'The consent was not given.');
  const hasAsked = useRef(false);
  useEffect(() => {
    if (!code || hasAsked.current) return;
    hasAsked.current = true;
    api.post<{ integration: Integration }>('integrations/consent', { code, state }).then(
      ({ integration }) => navigate(`/app/integrations/${integration.id}`, { replace: true }),
      (error: unknown) => setProblem(messageOf(error)),
    );
  }, [code, state, navigate]);
  if (!problem) return <PageSkeleton />;
  return (
    <EmptyState isPage title="Nothing was connected" text={problem}>
      <Button component={Link} to="/app/integrations" variant="contained">
        Back to integrations
      </Button>
    </EmptyState>
  );
}
