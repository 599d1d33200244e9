import CloseIcon from '@mui/icons-material/KeyboardArrowDownOutlined';
import { Alert, AlertTitle, Box, GlobalStyles, IconButton, Link, Paper, Portal, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useMemo, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { ChatEndReason, type ChatMessage, type ChatStart } from '@contract/chat';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { EmptyState } from '../../ui/EmptyState';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Composer } from '../Composer';
import { OWN_CHAT, type CustomerChat } from '../customer-chat';
import { MessageList, Typing } from '../MessageList';
import { inOrder } from '../messages';
import { useReading } from '../reading';
import { chatAtom, type ChatState } from '../state';

/** Where there is room, the page makes way for the panel, so that it covers no button. */
const ROOMY = '@media (min-width: 1280px)';
const DOCKED_WIDTH = 360;

function endingOf({ endReason, forwardedTo }: ChatState): { title: string; text: string } {
  if (forwardedTo)
    return {
      title: t('Your question is on its way'),
      text: t('It was mailed to {forwardedTo}, who will answer you by mail.', { forwardedTo }),
    };
  return endReason === ChatEndReason.PartnerEnded
    ? { title: t('The chat has ended'), text: t('Its transcript is kept under Chats.') }
    : {
        title: t('Nobody is free just now'),
        text: t('Your message was mailed to the team, who will answer you by mail.'),
      };
}

function Ending({ state, onClose }: { state: ChatState; onClose: () => void }): ReactElement {
  const { title, text } = endingOf(state);
  useReading(state.lastWords);
  return (
    <>
      <MessageList messages={state.lastWords} side="customer" />
      <Alert severity="info" square role="status">
        <AlertTitle>{title}</AlertTitle>
        {text}{' '}
        <Link component={RouterLink} to="/app/chats" onClick={onClose} color="inherit" underline="always">
          {t('Open past chats')}
        </Link>
      </Alert>
    </>
  );
}

function Conversation({ state, ordered }: { state: ChatState; ordered: ChatMessage[] }): ReactElement {
  const { connected, partners } = state;
  useReading(ordered);
  return (
    <>
      <MessageList messages={ordered} side="customer" />
      <Typing chatKey={OWN_CHAT} />
      {!connected && (
        <Alert severity="warning" square>
          {t('The connection was lost. Reconnecting…')}
        </Alert>
      )}
      {connected && partners.length === 0 && (
        <Alert severity="info" square>
          {t('Nobody has joined yet. What you type is kept, and can be sent once someone has.')}
        </Alert>
      )}
    </>
  );
}

export function ChatPanel({
  chat,
  subject,
  onClose,
}: {
  chat: CustomerChat;
  subject: ChatStart | null;
  onClose: () => void;
}): ReactElement {
  const state = useAtomValue(chatAtom);
  const { session, connected, partners, available, messages, messageList } = state;
  const ordered = useMemo(() => inOrder({ messages, messageList }), [messages, messageList]);
  const invitation = subject?.projectId
    ? t('Ask the people who test this project. Never send a password here.')
    : t('Tell us what you need tested, and we will suggest where to start.');
  return (
    <Portal>
      <GlobalStyles styles={{ [ROOMY]: { '#root': { marginRight: DOCKED_WIDTH } } }} />
      <Paper
        component="section"
        aria-label={t('Chat')}
        elevation={8}
        onKeyDown={({ key }) => key === 'Escape' && onClose()}
        sx={{
          position: 'fixed',
          zIndex: 'drawer',
          display: 'flex',
          flexDirection: 'column',
          overflow: 'hidden',
          inset: { xs: '56px 0 0 0', sm: 'auto 24px 24px auto' },
          width: { sm: 380 },
          height: { sm: 'min(560px, 100dvh - 96px)' },
          border: 1,
          borderColor: 'divider',
          [ROOMY]: {
            '&&': {
              inset: '0 0 0 auto',
              width: DOCKED_WIDTH,
              height: 'auto',
              borderWidth: '0 0 0 1px',
              borderRadius: 0,
              boxShadow: 'none',
            },
          },
        }}
      >
        <Box
          sx={{
            display: 'flex',
            alignItems: 'center',
            gap: 0.5,
            pl: 2,
            pr: 1,
            py: 1,
            minHeight: 56,
            borderBottom: 1,
            borderColor: 'divider',
          }}
        >
          <Box sx={{ flex: 1, minWidth: 0 }}>
            <Typography variant="h3" component="h2">
              {(!session && subject?.topic) || state.topic}
            </Typography>
            <Typography variant="caption" color="textSecondary" role="status">
              {partners.length > 0 && t('With {partners}', { partners: listOf(partners.map(({ name }) => name)) })}
            </Typography>
          </Box>
          {session && (
            <FormDialog
              label={t('End chat')}
              button={{ size: 'small', variant: 'text' }}
              title={t('End this chat?')}
              text={
                partners.length > 0
                  ? t('Its transcript is kept under Chats.')
                  : t('Nobody has joined yet, so your question goes unanswered.')
              }
              submit={() => Promise.resolve(chat.end())}
            />
          )}
          <IconButton aria-label={t('Hide the chat')} onClick={onClose}>
            <CloseIcon />
          </IconButton>
        </Box>
        {session && <Conversation {...{ state, ordered }} />}
        {!session && !subject && <Ending {...{ state, onClose }} />}
        {!session && subject && (
          <Box role="status" sx={{ flex: 1, display: 'grid', alignContent: 'center' }}>
            <EmptyState
              title={available ? t('How can we help?') : t('Chat is not available')}
              text={available ? invitation : t('Your message is kept. Try again in a moment.')}
            />
          </Box>
        )}
        {(session || subject) && (
          <Composer
            draft={OWN_CHAT}
            canSend={!session || (connected && partners.length > 0)}
            messages={ordered}
            send={(message, key) =>
              session || !subject ? chat.send(message, key) : chat.start({ ...subject, message, key })
            }
            onTyping={chat.typing}
          />
        )}
      </Paper>
    </Portal>
  );
}
