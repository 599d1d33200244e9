import { alpha, Box, Typography } from '@mui/material';
import { Fragment, useMemo, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { SuggestedText } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { useLabelOf } from '../../../shared/desk-places';
import { FactList, Marked, splitAt } from '../../ai/notices';
import { Choices, type ReviewFrame } from './Choices';
import { readablePieces, stretchesOf, type Stretch } from './pieces';

const CONTEXT_CHARACTERS = 100;

function Change({ stretch, of: { added, lost } }: { stretch: Stretch; of: SuggestedText }): ReactElement {
  const words = added.map(({ text }) => text);
  const warnings = [
    lost.some(({ text }) => stretch.before.includes(text) && !stretch.after.includes(text)) &&
      t('Changes code, an address, an image or an identifier.'),
    splitAt(stretch.after, words).length > 1 && t('States something that the model was not given.'),
    stretch.before.trim() === stretch.after.trim() && t('Changes only the spacing.'),
  ];
  return (
    <Box
      sx={({ palette }) => ({
        '& ins': { bgcolor: alpha(palette.success.main, 0.18) },
        '& del': { bgcolor: alpha(palette.error.main, 0.16) },
      })}
    >
      {readablePieces(stretch).map(({ kind, text }, key) => {
        if (kind === 'removed') return <del key={key}>{showControls(text)}</del>;
        const marked = <Marked key={key} text={text} facts={added} />;
        return kind === 'added' ? <ins key={key}>{marked}</ins> : marked;
      })}
      <Typography variant="caption" component="div" color="warning">
        {warnings.filter(Boolean).join(' ')}
      </Typography>
    </Box>
  );
}

function Unchanged({ text }: { text: string }): ReactElement {
  const isLong = text.length > CONTEXT_CHARACTERS * 2.5;
  return (
    <Typography color="textSecondary" sx={{ px: 1.5, overflowWrap: 'anywhere' }}>
      {isLong ? `${text.slice(0, CONTEXT_CHARACTERS)} … ${text.slice(-CONTEXT_CHARACTERS)}` : text}
    </Typography>
  );
}

interface TextReviewProps {
  frame: ReviewFrame;
  texts: SuggestedText[];
  /** What a suggestion would replace. It is asked once. */
  originalOf: (suggestion: SuggestedText) => string;
  /** Gets the texts that the accepted pieces change. */
  apply(changes: { field: SuggestedText['field']; before: string; after: string }[]): void;
}

export function TextReview({ frame, texts, originalOf, apply }: TextReviewProps): ReactElement {
  const labelOf = useLabelOf();
  const reviews = useMemo(
    () =>
      texts.map((suggestion) => {
        const before = originalOf(suggestion);
        const stretches = stretchesOf(before, suggestion.text).map((stretch, at) => ({
          ...stretch,
          key: `${suggestion.field} ${at}`,
          isChange: stretch.before !== stretch.after,
        }));
        return { suggestion, before, stretches };
      }),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- someone else's edit must not renumber the pieces
    [texts],
  );
  const keys = reviews.flatMap(({ stretches }) => stretches.filter(({ isChange }) => isChange).map(({ key }) => key));
  function applyAccepted(accepted: Set<string>): void {
    const changes = reviews.map(({ suggestion: { field }, before, stretches }) => ({
      ...{ field, before },
      after: stretches.map((stretch) => (accepted.has(stretch.key) ? stretch.after : stretch.before)).join(''),
    }));
    apply(changes.filter(({ before, after }) => before !== after));
  }
  return (
    <Choices {...{ frame, keys }} none={t('The model suggests no change.')} apply={applyAccepted}>
      {(choice) =>
        reviews.map(({ suggestion, stretches }) => (
          <Fragment key={suggestion.field ?? ''}>
            {suggestion.field && <Typography variant="h3">{labelOf(suggestion.field)}</Typography>}
            <FactList lead={t('These did not come back unchanged:')} facts={suggestion.lost} />
            <FactList lead={t('Check these, which the model was not given:')} facts={suggestion.added} />
            {stretches.map((stretch) =>
              stretch.isChange ? (
                choice(stretch.key, <Change stretch={stretch} of={suggestion} />)
              ) : (
                <Unchanged key={stretch.key} text={stretch.before} />
              ),
            )}
          </Fragment>
        ))
      }
    </Choices>
  );
}
