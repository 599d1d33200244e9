import ChatIcon from '@mui/icons-material/ChatOutlined';
import { Badge, Box, Button } from '@mui/material';
import { useAtom, useAtomValue, useStore } from 'jotai';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { CHAT_NOTICES, CHAT_TOPICS, type ChatStart } from '@contract/chat';
import { t } from '@contract/i18n';
import { createCustomerChat } from '../customer-chat';
import { chatServer, fetchUnreadChats } from '../server';
import { chatAtom, chatRequestAtom, NO_CHAT } from '../state';
import { ChatPanel } from './ChatPanel';

export default function CustomerDock(): ReactElement | null {
  const store = useStore();
  const notify = useNotify();
  const [chat] = useState(() => createCustomerChat(store, chatServer, notify));
  const { available, session, open, unread } = useAtomValue(chatAtom);
  const [request, setRequest] = useAtom(chatRequestAtom);
  /** What the next chat will be about, while its first message is being written. */
  const [subject, setSubject] = useState<ChatStart | null>(null);
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    void chat.resume();
    return () => {
      chat.drop();
      store.set(chatAtom, NO_CHAT);
    };
  }, [chat, store]);

  // Also after a chat has ended, since its last answer may have come while the connection was down.
  useEffect(() => {
    if (!session) void fetchUnreadChats().then((chats) => chats.slice(-1).forEach(chat.showEnded));
  }, [chat, session]);

  useEffect(() => {
    if (!request) return;
    if (session) notify(CHAT_NOTICES.inProgress, { type: 'info' });
    else setSubject(request);
    setRequest(null);
    chat.setOpen(true);
  }, [request, session, chat, notify, setRequest]);

  useEffect(() => void (session && setSubject(null)), [session]);

  function close(): void {
    chat.setOpen(false);
    button.current?.focus();
  }

  if (!available && !open) return null;
  const label = session ? t('Chat') : t('Sales help');
  return (
    <>
      <Button
        ref={button}
        color="inherit"
        aria-expanded={open}
        aria-label={unread > 0 ? t('Chat, {unread} unread', { unread }) : label}
        startIcon={
          <Badge badgeContent={unread} color="error">
            <ChatIcon />
          </Badge>
        }
        onClick={() => (open ? close() : session ? chat.setOpen(true) : setRequest({ topic: CHAT_TOPICS.sales }))}
        sx={{ px: 1, minWidth: 40, flex: 'none', '& .MuiButton-startIcon': { ml: 0, mr: { xs: 0, sm: 1 } } }}
      >
        <Box component="span" sx={{ display: { xs: 'none', sm: 'inline' } }}>
          {label}
        </Box>
      </Button>
      {open && <ChatPanel chat={chat} subject={subject} onClose={close} />}
    </>
  );
}
