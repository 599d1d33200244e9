import { Alert, Box, Button, Card } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { useCallback, useEffect, useMemo, type ReactElement } from 'react';
import { BooleanInput, SelectInput } from 'react-admin';
import type { ChatMessage } from '@contract/chat';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { Composer } from '../Composer';
import { ask } from '../connection';
import { MessageList, Typing } from '../MessageList';
import { inOrder } from '../messages';
import { useReading } from '../reading';
import { consoleAtom, type JoinedChat } from '../state';
import { useStaffSocket } from './hooks';
import { MessageActions } from './MessageActions';
import { InsertSavedReply } from './SavedReplies';

function ColleagueInputs({ chatId }: { chatId: string }): ReactElement {
  const socket = useStaffSocket();
  const { data = [], isSuccess } = useQuery({
    queryKey: ['chat-colleagues', chatId],
    queryFn: () => ask(socket, 'colleagues', chatId),
  });
  const choices = data
    .toSorted((a, b) => Number(b.available) - Number(a.available))
    .map(({ id, name, available }) => ({ id, name: `${name} (${available ? 'available' : 'away'})` }));
  return (
    <>
      <SelectInput
        source="userId"
        label={t('Colleague')}
        choices={choices}
        validate={REQUIRED}
        helperText={isSuccess && data.length === 0 ? t('Nobody else may answer this chat.') : undefined}
      />
      <BooleanInput source="handOver" label={t('Hand over: I leave when they join')} />
    </>
  );
}

/** Marks this chat as the one on screen, and as read while its tab is showing. */
function useWatching(id: string, messages: ChatMessage[]): void {
  const setConsole = useSetAtom(consoleAtom);
  const onRead = useCallback(
    (readUpTo: number) =>
      setConsole((state) => ({
        ...state,
        chats: state.chats.map((chat) => (chat.id === id ? { ...chat, readUpTo } : chat)),
      })),
    [id, setConsole],
  );
  useReading(messages, onRead);
  useEffect(() => {
    setConsole((state) => ({ ...state, watching: id }));
    return () => setConsole((state) => ({ ...state, watching: null }));
  }, [id, setConsole]);
}

export function Conversation({ chat }: { chat: JoinedChat }): ReactElement {
  const socket = useStaffSocket();
  const setConsole = useSetAtom(consoleAtom);
  const { id: chatId, hasEnded, partners, messages, messageList } = chat;
  const ordered = useMemo(() => inOrder({ messages, messageList }), [messages, messageList]);
  const putAway = (): void =>
    setConsole((state) => ({ ...state, chats: state.chats.filter(({ id }) => id !== chatId) }));
  useWatching(chatId, ordered);

  return (
    <Card
      component="section"
      aria-label={t('Chat with {startedBy}', { startedBy: chat.startedBy.name })}
      sx={{ display: 'flex', flexDirection: 'column', height: 'max(440px, 100dvh - 190px)' }}
    >
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          gap: 1,
          px: 2,
          py: 1,
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <Box sx={{ mr: 'auto' }}>
          <Identity
            name={chat.topic}
            details={[t('With {partners}', { partners: listOf(partners.map(({ name }) => name)) })]}
          />
        </Box>
        {!hasEnded && (
          <>
            <FormDialog<{ userId: string; handOver: boolean }>
              label={t('Invite')}
              button={SMALL}
              title={t('Bring in a colleague')}
              submit={(values) => ask(socket, 'invite', { ...values, chatId })}
              done={t('Your colleague has been asked.')}
            >
              <ColleagueInputs chatId={chatId} />
            </FormDialog>
            <ActionButton
              label={partners.length > 1 ? t('Leave::verb') : t('Put back')}
              button={SMALL}
              action={() => ask(socket, 'leave', chatId)}
            />
            <FormDialog
              label={t('End chat')}
              button={SMALL}
              title={t('End this chat for everyone?')}
              submit={() => ask(socket, 'close', chatId)}
            />
          </>
        )}
      </Box>
      <MessageList
        messages={ordered}
        side="staff"
        actionsFor={(message) => <MessageActions message={message} projectId={chat.projectId} isLive={!hasEnded} />}
      />
      <Typing chatKey={chatId} />
      {hasEnded ? (
        <Alert
          severity="info"
          square
          action={
            <Button size="small" color="inherit" onClick={putAway}>
              {t('Put away')}
            </Button>
          }
        >
          {t('This chat has ended.')}
        </Alert>
      ) : (
        <Composer
          draft={chatId}
          canSend={Boolean(socket?.connected)}
          messages={ordered}
          send={(message, key) => ask(socket, 'reply', { chatId, message, key })}
          onTyping={() => socket?.volatile.emit('typing', chatId)}
          tools={(insert) => <InsertSavedReply insert={insert} />}
        />
      )}
    </Card>
  );
}
