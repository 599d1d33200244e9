import { Alert, Box, Stack, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { TextChange } from '@contract/schemas/desk';
import { useRead } from '../../dataProvider/hooks';
import { useLabelOf } from '../../shared/desk-places';
import { RowsSkeleton } from '../../ui/Skeletons';
import { WordDiff } from '../../ui/WordDiff';

export const useChanges = (assessmentId: string): UseQueryResult<{ round: number; changes: TextChange[] }> =>
  useRead('GET /assessments/:id/changes', { id: assessmentId });

export function ChangeCard({
  change,
  children,
}: {
  change: Omit<TextChange, 'round' | 'whileProofread' | 'findingId' | 'id'>;
  children?: ReactNode;
}): ReactElement {
  const { finding, field, author, createdAt, before, after } = change;
  const labelOf = useLabelOf();
  return (
    <Box
      component="article"
      sx={{ p: 1.5, border: 1, borderColor: 'divider', borderRadius: 1, overflowWrap: 'anywhere' }}
    >
      <strong>{[finding, labelOf(field)].filter(Boolean).join(' · ')}</strong>
      <Typography variant="caption" component="div" color="textSecondary" sx={{ mb: 0.5 }}>
        {[author?.name, formatInstant(createdAt), change.byModel && t('Suggested by a model')]
          .filter(Boolean)
          .join(' · ')}
      </Typography>
      <WordDiff {...{ before, after }} />
      {children}
    </Box>
  );
}

/** One person's successive changes to one field read as one. */
function joined(changes: TextChange[]): TextChange[] {
  const latest = new Map<string, TextChange>();
  const runs: TextChange[] = [];
  for (const change of changes) {
    const key = `${change.findingId} ${change.field}`;
    const run = latest.get(key);
    if (run?.after === change.before && run.author?.id === change.author?.id && run.byModel === change.byModel)
      run.after = change.after;
    else latest.set(key, runs[runs.push({ ...change }) - 1] as TextChange);
  }
  return runs.filter(({ before, after }) => before !== after);
}

export function ChangeList({ changes }: { changes: TextChange[] }): ReactElement {
  return (
    <Stack spacing={1}>
      {joined(changes).map((change) => (
        <ChangeCard key={change.id} change={change} />
      ))}
    </Stack>
  );
}

export function RoundChanges({ assessmentId, findingId }: { assessmentId: string; findingId?: string }): ReactElement {
  const { data, error } = useChanges(assessmentId);
  if (!data) return error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton rows={1} />;
  const changes = data.changes.filter((change) => !findingId || change.findingId === findingId);
  const inRound = (round: number, whileProofread: boolean): TextChange[] =>
    changes.filter((change) => change.round === round && change.whileProofread === whileProofread);
  const groups = Object.entries({
    [t('Edited in this proofreading')]: inRound(data.round, true),
    [t('Changed since the last round')]: data.round > 0 ? inRound(data.round, false) : [],
    [t('Edited in the last proofreading')]: inRound(data.round - 1, true),
  }).filter(([, { length }]) => length > 0);
  return (
    <Stack spacing={2}>
      {groups.length === 0 && (
        <Typography color="textSecondary">
          {t('Once the report has been submitted, the proofreader’s edits and the authors’ corrections appear here.')}
        </Typography>
      )}
      {groups.map(([title, group]) => (
        <section key={title} aria-label={title}>
          <Typography variant="h3" sx={{ mb: 1 }}>
            {title}
          </Typography>
          <ChangeList changes={group} />
        </section>
      ))}
    </Stack>
  );
}
