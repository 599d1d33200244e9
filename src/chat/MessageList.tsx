import { Box, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { ChatMessage } from '@contract/chat';
import { t } from '@contract/i18n';
import { showControls } from '@contract/text';
import { bubblesOf, type Bubble } from './messages';
import { typingAtom } from './state';

const TYPING_SHOWN_MS = 4000;

interface MessageListProps {
  messages: ChatMessage[];
  /** Whose bubbles stand on the right. */
  side: 'customer' | 'staff';
  /** Buttons beside a message. */
  actionsFor?: (message: ChatMessage) => ReactNode;
}

function BubbleView({
  bubble,
  side,
  actionsFor,
}: Omit<MessageListProps, 'messages'> & { bubble: Bubble }): ReactElement {
  const isOwn = bubble.sent === (side === 'customer');
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', alignItems: isOwn ? 'flex-end' : 'flex-start', mb: 1.5 }}>
      {bubble.stamp && (
        <Typography variant="caption" color="textSecondary" sx={{ alignSelf: 'center', mb: 1 }}>
          {bubble.stamp}
        </Typography>
      )}
      <Typography variant="caption" color="textSecondary" sx={{ mx: 0.5, mb: 0.25 }}>
        {bubble.sender}
      </Typography>
      <Box
        sx={{
          maxWidth: '88%',
          px: 1.5,
          py: 0.5,
          borderRadius: 1.5,
          ...(isOwn ? { bgcolor: 'primary.main', color: 'primary.contrastText' } : { bgcolor: 'action.selected' }),
        }}
      >
        {bubble.messages.map((message) => (
          <Box
            key={message.timestamp}
            sx={{ display: 'flex', alignItems: 'flex-start', justifyContent: 'space-between', gap: 0.5 }}
          >
            <Typography dir="auto" sx={{ py: 0.5, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {showControls(message.message)}
              {message.edited && <Typography variant="caption"> {t('(edited)')}</Typography>}
            </Typography>
            {actionsFor?.(message)}
          </Box>
        ))}
      </Box>
    </Box>
  );
}

/** Fills its place and follows new messages, unless the reader has scrolled back. */
export function MessageList({ messages, ...props }: MessageListProps): ReactElement {
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (log.current && isAtEnd.current) log.current.scrollTop = log.current.scrollHeight;
  }, [messages]);
  return (
    <Box
      ref={log}
      role="log"
      aria-label={t('Messages')}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40)
      }
      sx={{ flex: 1, minHeight: 0, overflowY: 'auto', p: 2, outlineOffset: '-2px !important' }}
    >
      {bubblesOf(messages).map((bubble) => (
        <BubbleView key={bubble.timestamp} bubble={bubble} {...props} />
      ))}
    </Box>
  );
}

export function Typing({ chatKey }: { chatKey: string }): ReactElement {
  const typing = useAtomValue(typingAtom)[chatKey];
  const [lapsed, setLapsed] = useState<number>();
  useEffect(() => {
    if (!typing) return undefined;
    const timer = setTimeout(() => setLapsed(typing.at), typing.at + TYPING_SHOWN_MS - Date.now());
    return () => clearTimeout(timer);
  }, [typing]);
  return (
    <Typography variant="caption" color="textSecondary" sx={{ px: 2, height: 20 }}>
      {typing && typing.at !== lapsed && t('{typing} is typing…', { typing: typing.name })}
    </Typography>
  );
}
