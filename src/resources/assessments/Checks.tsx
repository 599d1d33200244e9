import { Alert, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { Check } from '@contract/schemas/assessments';
import { useRead } from '../../dataProvider/hooks';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';

export function CheckList({ assessmentId }: { assessmentId: string }): ReactElement {
  const { data, error } = useRead<{ checks: Check[] }>(`assessments/${assessmentId}/checks`);
  if (error) return <Alert severity="error">{error.message}</Alert>;
  if (!data) return <RowsSkeleton rows={1} />;
  if (data.checks.length === 0)
    return (
      <Alert severity="success" role="status">
        The checks found nothing.
      </Alert>
    );
  return (
    <Stack spacing={1}>
      {data.checks.map(({ message, findingId }, index) => (
        <Alert key={index} severity="warning" role="status">
          {message}{' '}
          {findingId && (
            <Link component={RouterLink} to={`/app/ai/editor/findings/${findingId}`} color="inherit" underline="always">
              Edit the finding
            </Link>
          )}
        </Alert>
      ))}
    </Stack>
  );
}

export function Checks({ assessmentId }: { assessmentId: string }): ReactElement {
  return (
    <Section title="Checks">
      <CheckList assessmentId={assessmentId} />
    </Section>
  );
}
