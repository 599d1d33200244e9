import { Box, Button, ButtonBase, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { PlacedSuggestion } from '@contract/schemas/desk';
import { dataProvider } from '../../dataProvider';
import { saveEverything } from '../../editor/shared/sending';
import { SuggestionWords } from '../../editor/SuggestionWords';
import { useGoTo, useLabelOf } from '../../shared/desk-places';
import { ActionButton } from '../../ui/ActionButton';
import { QUIET } from '../../ui/Rows';
import { RowsSkeleton } from '../../ui/Skeletons';
import { useOutline, useSuggestions } from './outline';

const PAGE = 20;

interface SuggestionListProps {
  assessmentId: string;
  findingId?: string;
  /** How many show until more are asked for. */
  first?: number;
}

/** The suggested edits that wait in a report, or in one of its findings. */
export function SuggestionList({ assessmentId: id, findingId, first = PAGE }: SuggestionListProps): ReactElement {
  const all = useSuggestions(id)?.suggestions.filter((each) => !findingId || each.findingId === findingId);
  const references = new Map(useOutline(id)?.map((entry) => [entry.id, entry.reference]));
  const [limit, setLimit] = useState(first);
  const [labelOf, goTo] = [useLabelOf(), useGoTo(id)];
  if (!all) return <RowsSkeleton rows={1} />;
  if (all.length === 0) return <Typography color="textSecondary">{t('No suggestions are waiting.')}</Typography>;

  const buttons = (chosen: PlacedSuggestion[], isAll = false): ReactElement[] =>
    [true, false].map((accept) => (
      <ActionButton
        key={String(accept)}
        label={isAll ? (accept ? t('Accept all') : t('Reject all')) : accept ? t('Accept') : t('Reject')}
        button={isAll ? { size: 'small' } : QUIET}
        action={async () => {
          await saveEverything();
          const ids = chosen.map((each) => each.id);
          await dataProvider.call('POST /assessments/:id/suggestededits', { id, body: { accept, ids } });
        }}
      />
    ));
  return (
    <Stack spacing={1}>
      <Box sx={{ display: 'flex', gap: 1 }}>{buttons(all, true)}</Box>
      {all.slice(0, limit).map((suggestion) => (
        <Box
          component="article"
          key={suggestion.id}
          sx={{ px: 1.5, pt: 1, border: 1, borderRadius: 1, borderColor: 'divider' }}
        >
          <ButtonBase
            focusRipple
            title={t('Go to the suggestion')}
            onClick={() => {
              const quote = (suggestion.removed || suggestion.added).split(' ¶ ')[0];
              goTo({ findingId: suggestion.findingId, field: suggestion.field, quote });
            }}
          >
            <SuggestionWords
              suggestion={suggestion}
              place={[references.get(suggestion.findingId ?? ''), labelOf(suggestion.field)].filter(Boolean).join(', ')}
            />
          </ButtonBase>
          <Box sx={{ ml: -1 }}>{buttons([suggestion])}</Box>
        </Box>
      ))}
      {all.length > limit && (
        <Button size="small" onClick={() => setLimit(limit + PAGE)}>
          {t('Show more of the {count}', { count: all.length })}
        </Button>
      )}
    </Stack>
  );
}
