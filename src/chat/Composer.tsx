import SendIcon from '@mui/icons-material/SendOutlined';
import { Box, IconButton, TextField } from '@mui/material';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { CHAT_MESSAGE_CHARACTERS, type ChatMessage } from '@contract/chat';
import { t } from '@contract/i18n';
import { messageOf } from '../dataProvider/failure';
import { dropDraft, readDraft, writeDraft } from '../state/drafts';
import { useDraftKey } from '../ui/forms/drafts';

const TYPING_EVERY_MS = 2000;

/** A text on its way. It outlasts a reload, so that sending it again stores it once. */
interface Sending {
  text: string;
  key: string;
}

interface ComposerProps {
  /** Names the draft under which unsent text is kept. */
  draft: string;
  canSend: boolean;
  /** What the chat holds so far. */
  messages: ChatMessage[];
  /** Resolves to whether the text was taken. Until then it stays in the box. */
  send: (text: string, key: string) => Promise<boolean>;
  onTyping?: () => void;
  /** A control that adds text to the box. */
  tools?: (insert: (text: string) => void) => ReactNode;
}

export function Composer({ draft, canSend, messages, send, onTyping, tools }: ComposerProps): ReactElement {
  const key = useDraftKey(`chat:${draft}`) ?? '';
  const [text, setText] = useState(() => readDraft<string>(key) ?? '');
  const sendingKey = `${key}:sending`;
  const [problem, setProblem] = useState<string>();
  const [isSending, setIsSending] = useState(false);
  const [unsettled] = useState(() => readDraft<Sending>(sendingKey));
  const sending = useRef(unsettled);
  const typedAt = useRef(0);
  const excess = text.length - CHAT_MESSAGE_CHARACTERS;
  const isReady = canSend && !isSending && text.trim() !== '' && excess <= 0;

  function keep(typed: string): void {
    setText(typed);
    setProblem(undefined);
    if (typed) writeDraft(key, typed);
    else dropDraft(key);
  }

  /** Takes a text that has arrived out of the box. What was typed while it was on its way stays. */
  function settle(sent: Sending): void {
    if (sending.current?.key !== sent.key) return;
    sending.current = undefined;
    dropDraft(sendingKey);
    const now = readDraft<string>(key) ?? text;
    keep(now.startsWith(sent.text) ? now.slice(sent.text.length) : now);
  }

  const noticeArrival = useEffectEvent(() => {
    const sent = sending.current;
    if (sent && messages.some((message) => message.key === sent.key)) settle(sent);
  });
  useEffect(() => noticeArrival(), [messages]);

  function submit(): void {
    if (!isReady) return;
    const sent =
      sending.current?.text === text
        ? sending.current
        : { text, key: `${Date.now()}-${Math.random().toString(36).slice(2)}` };
    sending.current = sent;
    writeDraft(sendingKey, sent);
    setIsSending(true);
    send(text, sent.key)
      .then((isSent) => isSent && settle(sent))
      .catch((error: unknown) => setProblem(t('Not sent. {reason}', { reason: messageOf(error) })))
      .finally(() => setIsSending(false));
  }

  const warning =
    excess > 0
      ? t('This is {excess, plural, one {# character} other {# characters}} over the limit of {characters, number}.', {
          excess,
          characters: CHAT_MESSAGE_CHARACTERS,
        })
      : problem;
  return (
    <Box sx={{ display: 'flex', alignItems: 'flex-start', gap: 0.5, p: 1.5, borderTop: 1, borderColor: 'divider' }}>
      <TextField
        value={text}
        placeholder={t('Write a message')}
        multiline
        maxRows={6}
        autoFocus
        error={warning !== undefined}
        helperText={warning}
        slotProps={{ htmlInput: { 'aria-label': t('Message') }, formHelperText: { role: 'alert' } }}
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
      <IconButton aria-label={t('Send')} color="primary" disabled={!isReady} onClick={submit}>
        <SendIcon />
      </IconButton>
    </Box>
  );
}
