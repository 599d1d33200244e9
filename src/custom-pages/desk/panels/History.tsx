import { pathOf, valueInWords } from '@contract/finding-fields';
import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { REPORT_TEXT_LABELS, type TextChange } from '@contract/schemas/desk';
import { useRead } from '../../../dataProvider/hooks';
import type { SharedForm } from '../../../editor/shared/form';
import { ChangeCard, useChanges } from '../../../resources/assessments/ReportChanges';
import { useDesk, useLabelOf } from '../../../shared/desk-places';
import { useFindingFields } from '../../../shared/finding-fields';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { WordDiff } from '../../../ui/WordDiff';
import { isOwnField, wordingOf, type ReportValues, type Wording } from '@contract/document-values';
import { describeRating } from '../fields/WordingFields';

const PAGE = 10;

type Name = keyof Wording;

function useComparison(): {
  textOf: (wording: Wording, name: Name) => string;
  differences: (a: Wording, b: Wording) => Name[];
} {
  const own = new Map(useFindingFields()?.map((field) => [pathOf(field), field]));
  function textOf(wording: Wording, name: Name): string {
    if (name === 'rating') return describeRating(wording.rating);
    if (name === 'cwes') return wording.cwes.map((cwe) => `CWE-${cwe}`).join(', ');
    const field = own.get(name);
    return field && isOwnField(name) ? valueInWords(field, wording[name]) : String(wording[name] ?? '');
  }
  // A revision holds no internal field, so restoring one leaves those alone.
  const namesOf = (a: Wording, b: Wording): Name[] =>
    [...new Set([...Object.keys(a), ...Object.keys(b).filter(isOwnField)])].filter(
      (name) => !own.get(name)?.internal,
    ) as Name[];
  return { textOf, differences: (a, b) => namesOf(a, b).filter((name) => textOf(a, name) !== textOf(b, name)) };
}

function Paged({ entries }: { entries: ReactElement[] }): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  return (
    <Stack spacing={1}>
      {entries.length === 0 && <Typography color="textSecondary">{t('Nothing has been changed yet.')}</Typography>}
      {entries.slice(0, limit)}
      {entries.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{t('Show earlier ones')}</Button>}
    </Stack>
  );
}

/** Restoring is an edit like any other, so it can be taken back from here too. */
export function FindingHistory({
  form,
  findingId,
  readOnly,
}: {
  form: SharedForm<Wording>;
  findingId: string;
  readOnly: boolean;
}): ReactElement {
  const revisions = useRead('GET /findings/:id/revisions', { id: findingId }).data?.revisions;
  const { textOf, differences } = useComparison();
  const labelOf = useLabelOf();
  if (!revisions) return <RowsSkeleton rows={2} />;
  const entries = revisions.map((revision, index) => {
    const wording = wordingOf(revision);
    const older = revisions[index + 1];
    const before = older && wordingOf(older);
    const toRestore = differences(wording, form.values);
    return (
      <Box component="article" key={revision.id} sx={{ p: 1.5, border: 1, borderColor: 'divider', borderRadius: 1 }}>
        <strong>{revision.author?.name ?? t('Imported')}</strong>
        <Typography variant="caption" component="div" color="textSecondary">
          {[
            formatInstant(revision.createdAt),
            !older && t('Earliest'),
            revision.byModel && t('Suggested by a model'),
            revision.publishedAt && t('Published'),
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
            {t('Restore this version')}
          </Button>
        )}
      </Box>
    );
  });
  return <Paged entries={entries} />;
}

export function ReportHistory({ form, readOnly }: { form: SharedForm<ReportValues>; readOnly: boolean }): ReactElement {
  const changes = useChanges(useDesk().assessmentId).data?.changes;
  const restore = ({ field, before }: TextChange): void => form.set(field as keyof ReportValues, before);
  if (!changes) return <RowsSkeleton rows={2} />;
  const entries = changes
    .filter(({ findingId, field }) => !findingId && (field in REPORT_TEXT_LABELS || field.startsWith('section')))
    .toReversed()
    .map((change) => (
      <ChangeCard key={change.id} change={change}>
        {!readOnly && change.field in form.values && (
          <Button size="small" sx={{ mt: 0.5, ml: -1 }} onClick={() => restore(change)}>
            {t('Restore the text before this')}
          </Button>
        )}
      </ChangeCard>
    ));
  return <Paged entries={entries} />;
}
