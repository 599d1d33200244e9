import SendIcon from '@mui/icons-material/SendOutlined';
import { Box, IconButton, TextField } from '@mui/material';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { CHAT_MESSAGE_CHARACTERS } from '@contract/chat';
import { countOf } from '@contract/text';
import { messageOf } from '../dataProvider/http';
import { dropDraft, readDraft, writeDraft } from '../state/drafts';
import { useDraftKey } from '../ui/forms/drafts';

const TYPING_EVERY_MS = 2000;

interface ComposerProps {
  /** Names the draft under which unsent text is kept. */
  draft: string;
  canSend: boolean;
  /** Resolves to whether the text was taken. Until then it stays in the box. */
  send: (text: string) => Promise<boolean>;
  onTyping?: () => void;
  /** A control that adds text to the box. */
  tools?: (insert: (text: string) => void) => ReactNode;
}

export function Composer({ draft, canSend, send, onTyping, tools }: ComposerProps): ReactElement {
  const key = useDraftKey(`chat:${draft}`) ?? '';
  const [text, setText] = useState(() => readDraft<string>(key) ?? '');
  const [problem, setProblem] = useState<string>();
  const [isSending, setIsSending] = useState(false);
  const typedAt = useRef(0);
  const excess = text.length - CHAT_MESSAGE_CHARACTERS;
  const isReady = canSend && !isSending && text.trim() !== '' && excess <= 0;

  function keep(typed: string): void {
    setText(typed);
    setProblem(undefined);
    if (typed) writeDraft(key, typed);
    else dropDraft(key);
  }

  function submit(): void {
    if (!isReady) return;
    setIsSending(true);
    send(text)
      .then((isSent) => {
        // What was typed while it was on its way stays.
        const now = readDraft<string>(key) ?? text;
        if (isSent) keep(now.startsWith(text) ? now.slice(text.length) : now);
      })
      .catch((error: unknown) => setProblem(`Not sent. ${messageOf(error)}`))
      .finally(() => setIsSending(false));
  }

  const warning =
    excess > 0
      ? `This is ${countOf(excess, 'character')} over the limit of ${CHAT_MESSAGE_CHARACTERS.toLocaleString()}.`
      : problem;
  return (
    <Box sx={{ display: 'flex', alignItems: 'flex-start', gap: 0.5, p: 1.5, borderTop: 1, borderColor: 'divider' }}>
      <TextField
        value={text}
        placeholder="Write a message"
        multiline
        maxRows={6}
        autoFocus
        error={warning !== undefined}
        helperText={warning}
        slotProps={{ htmlInput: { 'aria-label': 'Message' }, formHelperText: { role: 'alert' } }}
        onChange={({ target }) => {
          keep(target.value);
          if (!canSend || Date.now() - typedAt.current < TYPING_EVERY_MS) return;
          typedAt.current = Date.now();
          onTyping?.();
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          submit();
        }}
      />
      {tools?.((added) => keep(text ? `${text} ${added}` : added))}
      <IconButton aria-label="Send" color="primary" disabled={!isReady} onClick={submit}>
        <SendIcon />
      </IconButton>
    </Box>
  );
}
