import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { REPORT_TEXT_LABELS, type FindingRevision, type ReportTextField } from '@contract/schemas/writing';
import { useRead } from '../../../dataProvider/hooks';
import type { Autosaved } from '../../../ui/autosave/useAutosave';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { WordDiff } from '../../../ui/WordDiff';
import { wordingOf, type ReportValues, type Wording } from '../fields/values';
import { describeRating } from '../fields/WordingFields';
import { labelOf, useDesk } from '../places';
import { ChangeCard, useChanges } from './Changes';

const PAGE = 10;

const textOf = (wording: Wording, field: keyof Wording): string =>
  field === 'rating' ? describeRating(wording.rating) : String(wording[field] ?? '');
const differences = (a: Wording, b: Wording): (keyof Wording)[] =>
  (Object.keys(a) as (keyof Wording)[]).filter((field) => textOf(a, field) !== textOf(b, field));

function Paged({ entries }: { entries: ReactElement[] }): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  return (
    <Stack spacing={1}>
      {entries.length === 0 && <Typography color="textSecondary">Nothing has been changed yet.</Typography>}
      {entries.slice(0, limit)}
      {entries.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show earlier ones</Button>}
    </Stack>
  );
}

/** Restoring is an edit like any other, so it can be taken back from here too. */
export function FindingHistory({
  form,
  findingId,
  readOnly,
}: {
  form: Autosaved<Wording>;
  findingId: string;
  readOnly: boolean;
}): ReactElement {
  const revisions = useRead<{ revisions: FindingRevision[] }>(`findings/${findingId}/revisions`).data?.revisions;
  if (!revisions) return <RowsSkeleton rows={2} />;
  const entries = revisions.map((revision, index) => {
    const wording = wordingOf(revision);
    const older = revisions[index + 1];
    const before = older && wordingOf(older);
    const toRestore = differences(wording, form.values);
    return (
      <Box component="article" key={revision.id} sx={{ p: 1.5, border: 1, borderColor: 'divider', borderRadius: 1 }}>
        <strong>{revision.author?.name ?? 'Imported'}</strong>
        <Typography variant="caption" component="div" color="textSecondary">
          {[
            formatInstant(revision.createdAt),
            !older && 'Earliest',
            revision.byModel && 'Suggested by a model',
            revision.publishedAt && 'Published',
          ]
            .filter(Boolean)
            .join(' · ')}
        </Typography>
        {before &&
          differences(wording, before).map((field) => (
            <Box key={field} sx={{ mt: 1 }}>
              <Typography variant="caption" color="textSecondary">
                {labelOf(field)}
              </Typography>
              <WordDiff before={textOf(before, field)} after={textOf(wording, field)} />
            </Box>
          ))}
        {!readOnly && index > 0 && toRestore.length > 0 && (
          <Button
            size="small"
            sx={{ mt: 0.5, ml: -1 }}
            onClick={() => toRestore.forEach((field) => form.set(field, wording[field]))}
          >
            Restore this version
          </Button>
        )}
      </Box>
    );
  });
  return <Paged entries={entries} />;
}

export function ReportHistory({ form, readOnly }: { form: Autosaved<ReportValues>; readOnly: boolean }): ReactElement {
  const changes = useChanges(useDesk().assessmentId).data?.changes;
  if (!changes) return <RowsSkeleton rows={2} />;
  const entries = changes
    .filter(({ findingId, field }) => !findingId && field in REPORT_TEXT_LABELS)
    .toReversed()
    .map((change) => (
      <ChangeCard key={change.id} change={change}>
        {!readOnly && (
          <Button
            size="small"
            sx={{ mt: 0.5, ml: -1 }}
            onClick={() => form.set(change.field as ReportTextField, change.before)}
          >
            Restore the text before this
          </Button>
        )}
      </ChangeCard>
    ));
  return <Paged entries={entries} />;
}
