import { Alert, Button, LinearProgress, Stack, Typography } from '@mui/material';
import { type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';
import { QUIET } from '../../ui/Rows';
import { RowsSkeleton } from '../../ui/Skeletons';
import { CheckGroup, groupsOf } from './CheckGroup';

interface CheckListProps {
  assessmentId: string;
  findingId?: string;
  /** Keeps the checks of these findings only. */
  among?: string[];
  /** Shows only the first few of each rule until asked. */
  isBrief?: boolean;
}

export function CheckList({ assessmentId, findingId, among, isBrief = false }: CheckListProps): ReactElement {
  const whole = useRead('GET /assessments/:id/checks', { id: assessmentId, query: { findingId, language: true } });
  const quick = useRead('GET /assessments/:id/checks', {
    id: assessmentId,
    query: { findingId, language: false },
    enabled: !whole.data,
  });
  const checks = (whole.data ?? quick.data)?.checks.filter(
    (check) => !among || check.rule === 'unfinished' || among.includes(check.findingId ?? ''),
  );
  if (!checks) return quick.error ? <Alert severity="error">{quick.error.message}</Alert> : <RowsSkeleton rows={1} />;
  return (
    <Stack spacing={1}>
      {whole.data && checks.length === 0 && (
        <Alert severity="success" role="status">
          {t('The checks found nothing.')}
        </Alert>
      )}
      {groupsOf(checks).map((group) => (
        <CheckGroup
          key={group[0]?.rule}
          assessmentId={assessmentId}
          checks={group}
          first={isBrief ? 2 : 5}
          again={
            <Button {...QUIET} loading={whole.isFetching} onClick={() => void whole.refetch()}>
              {t('Check again')}
            </Button>
          }
        />
      ))}
      {whole.error && (
        <Alert severity="error">
          {t('Spelling and grammar were not checked. {message}', { message: whole.error.message })}
        </Alert>
      )}
      {whole.isPending && (
        <Typography component="div" variant="caption" color="textSecondary">
          {t('Checking spelling and grammar…')}
          <LinearProgress aria-label={t('Checking spelling and grammar')} />
        </Typography>
      )}
    </Stack>
  );
}
