import { Box, Button, ButtonBase, Stack, Typography } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { BodyOf } from '@contract/api';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { OBJECT_SIGN } from '@contract/prose';
import type { Pin } from '@contract/schemas/desk';
import { dataProvider } from '../../../dataProvider';
import { useOutline } from '../../../resources/assessments/outline';
import { useLabelOf, useDesk, useGoTo, type NewComment } from '../../../shared/desk-places';
import { ActionButton } from '../../../ui/ActionButton';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { ServerForm } from '../../../ui/forms/ServerForm';
import { SubmitButton } from '../../../ui/forms/SubmitButton';
import { QUIET } from '../../../ui/Rows';

const LONGEST_QUOTE = 160;
const quoteStyle = {
  display: 'block',
  textAlign: 'left',
  typography: 'body2',
  pl: 1,
  my: 0.5,
  borderLeft: '3px solid #C98A00',
  color: 'text.secondary',
};
const shortened = (quote: string): string =>
  quote.slice(0, LONGEST_QUOTE).replaceAll(OBJECT_SIGN, '[screenshot]') + (quote.length > LONGEST_QUOTE ? '…' : '');

function Writing({
  label,
  draft,
  send,
  onDone,
}: {
  label: string;
  draft: string;
  send: (text: string) => Promise<unknown>;
  onDone: () => void;
}): ReactElement {
  return (
    <ServerForm<{ text: string }>
      initial={{ text: '' }}
      draft={draft}
      submit={({ text }) => send(text)}
      onDone={onDone}
    >
      {(problem) => (
        <>
          <Text source="text" label={label} multiline minRows={2} autoFocus validate={REQUIRED} helperText={false} />
          {problem}
          <Box sx={{ display: 'flex', justifyContent: 'flex-end', gap: 1, mt: 1 }}>
            <Button color="inherit" onClick={onDone}>
              {t('Cancel')}
            </Button>
            <SubmitButton label={t('Post')} />
          </Box>
        </>
      )}
    </ServerForm>
  );
}

function Thread({ pin, reference, isCurrent }: { pin: Pin; reference?: string; isCurrent: boolean }): ReactElement {
  const { id, can, findingId, field } = pin;
  const labelOf = useLabelOf();
  const goTo = useGoTo(pin.assessmentId);
  const [isReplying, setIsReplying] = useState(false);
  const card = useRef<HTMLElement>(null);
  useEffect(() => void (isCurrent && card.current?.scrollIntoView({ block: 'nearest' })), [isCurrent]);
  return (
    <Box
      component="article"
      ref={card}
      sx={{
        p: 1.5,
        pb: 0.5,
        border: 1,
        borderRadius: 1,
        borderColor: isCurrent ? 'primary.main' : 'divider',
        overflowWrap: 'anywhere',
      }}
    >
      <Typography variant="caption" color="textSecondary">
        {[reference, labelOf(field), pin.resolved && t('Resolved')].filter(Boolean).join(' · ')}
      </Typography>
      <ButtonBase
        focusRipple
        title={t('Go to the passage')}
        sx={quoteStyle}
        onClick={() => goTo({ findingId, field, anchorId: id, quote: pin.quote })}
      >
        {shortened(pin.quote)}
      </ButtonBase>
      {[pin, ...pin.replies].map(({ author, createdAt, text }, index) => (
        <Box key={index} sx={{ my: 1, whiteSpace: 'pre-line' }}>
          <Typography variant="caption" component="div" color="textSecondary">
            <strong>{author.name}</strong> {formatInstant(createdAt)}
            {index === 0 && pin.byModel && ` · ${t('Written by a model')}`}
          </Typography>
          {text}
        </Box>
      ))}
      {isReplying ? (
        <Writing
          label={t('Your reply')}
          draft={`pin:${id}`}
          send={(text) => dataProvider.call('POST /pins/:id/replies', { id, body: { text } })}
          onDone={() => setIsReplying(false)}
        />
      ) : (
        <div>
          <Button {...QUIET} onClick={() => setIsReplying(true)}>
            {t('Reply')}
          </Button>
          <ActionButton
            label={pin.resolved ? t('Reopen') : t('Resolve')}
            button={QUIET}
            action={() => dataProvider.call(pin.resolved ? 'POST /pins/:id/reopen' : 'POST /pins/:id/resolve', { id })}
          />
          {can.includes('delete') && (
            <ActionButton
              label={t('Delete')}
              button={QUIET}
              action={() => dataProvider.call('DELETE /pins/:id', { id })}
            />
          )}
        </div>
      )}
    </Box>
  );
}

export function Comments({
  draft,
  current,
  onDraftDone,
}: {
  draft?: NewComment;
  current?: string;
  onDraftDone: () => void;
}): ReactElement {
  const { assessmentId, pins } = useDesk();
  const references = new Map(useOutline(assessmentId)?.map(({ id, reference }) => [id, reference]));
  const [showsResolved, setShowsResolved] = useState(false);
  const resolved = pins.filter((pin) => pin.resolved);
  const shown = [...pins.filter((pin) => !pin.resolved), ...(showsResolved ? resolved : [])];
  return (
    <Stack spacing={1.5}>
      {draft && (
        <div>
          <Box sx={{ ...quoteStyle, mb: 1.5 }}>
            {shortened(draft.passage.basis.slice(draft.passage.start, draft.passage.end))}
          </Box>
          <Writing
            label={t('Your comment')}
            draft={`new-pin:${assessmentId}`}
            send={(text) =>
              dataProvider.call('POST /assessments/:id/pins', {
                id: assessmentId,
                body: { ...draft, text } as BodyOf<'POST /assessments/:id/pins'>,
              })
            }
            onDone={onDraftDone}
          />
        </div>
      )}
      {!draft && shown.length === 0 && (
        <Typography color="textSecondary">
          {t(
            'No open comments. Select some words and use the comment button above them. The customer never sees these.',
          )}
        </Typography>
      )}
      {shown.map((pin) => (
        <Thread key={pin.id} pin={pin} reference={references.get(pin.findingId ?? '')} isCurrent={pin.id === current} />
      ))}
      {resolved.length > 0 && (
        <Button size="small" onClick={() => setShowsResolved(!showsResolved)}>
          {showsResolved
            ? t('Hide {count} resolved', { count: resolved.length })
            : t('Show {count} resolved', { count: resolved.length })}
        </Button>
      )}
    </Stack>
  );
}
