import { Alert, Box, Button, LinearProgress, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Check } from '@contract/schemas/assessments';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { ActionButton } from '../../../ui/ActionButton';
import { QUIET } from '../../../ui/Rows';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { useGoTo } from '../places';

const GRAVE = ['other-customer', 'secret'];
const PAGE = 50;

interface CheckListProps {
  assessmentId: string;
  findingId?: string;
  /** Keeps the checks of these findings only. */
  among?: string[];
  /** Shows only the first few until asked. */
  isBrief?: boolean;
}

export function CheckList({ assessmentId, findingId, among, isBrief = false }: CheckListProps): ReactElement {
  const path = `assessments/${assessmentId}/checks?${findingId ? `findingId=${findingId}&` : ''}language=`;
  const whole = useRead<{ checks: Check[] }>(`${path}true`);
  const quick = useRead<{ checks: Check[] }>(`${path}false`, !whole.data);
  const [limit, setLimit] = useState(isBrief ? 8 : PAGE);
  const goTo = useGoTo(assessmentId);
  const checks = (whole.data ?? quick.data)?.checks.filter(
    (check) => !among || check.rule === 'unfinished' || among.includes(check.findingId ?? ''),
  );
  if (!checks) return quick.error ? <Alert severity="error">{quick.error.message}</Alert> : <RowsSkeleton rows={1} />;
  return (
    <Stack spacing={1}>
      {whole.data && checks.length === 0 && (
        <Alert severity="success" role="status">
          The checks found nothing.
        </Alert>
      )}
      {checks.slice(0, limit).map((check, index) => (
        <Alert
          key={index}
          severity={GRAVE.includes(check.rule) ? 'error' : 'warning'}
          role="status"
          sx={{ py: 0, overflowWrap: 'anywhere' }}
        >
          {check.message}
          <Box
            sx={{
              ml: -0.625,
              '& button': { color: 'inherit', textDecoration: 'underline', py: 0, px: 0.625, minWidth: 0 },
            }}
          >
            {check.field ? (
              <Button
                {...QUIET}
                onClick={() => goTo({ findingId: check.findingId, field: check.field, quote: check.quote })}
              >
                Go there
              </Button>
            ) : (
              <Button {...QUIET} loading={whole.isFetching} onClick={() => void whole.refetch()}>
                Check again
              </Button>
            )}
            {check.rule === 'spelling' && (
              <ActionButton
                label="Add to dictionary"
                button={QUIET}
                action={() => api.post('words', { word: check.quote })}
              />
            )}
          </Box>
        </Alert>
      ))}
      {checks.length > limit && (
        <Button size="small" onClick={() => setLimit(limit + PAGE)}>
          Show more of the {checks.length}
        </Button>
      )}
      {whole.error && <Alert severity="error">Spelling and grammar were not checked. {whole.error.message}</Alert>}
      {whole.isPending && (
        <Typography component="div" variant="caption" color="textSecondary">
          Checking spelling and grammar…
          <LinearProgress aria-label="Checking spelling and grammar" />
        </Typography>
      )}
    </Stack>
  );
}
