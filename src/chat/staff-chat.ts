import type { ChatHistory, ChatMessage } from '@contract/chat';
import type { Reference } from '@contract/schemas/common';
import { ask, openSocket, reconnectDelay, type ChatServer, type ChatSocket } from './connection';
import type { Store } from './customer-chat';
import { createSequencer, logOf, withMessage, withoutMessage } from './messages';
import { fetchUnreadChats } from './server';
import { consoleAtom, typingAtom, type ConsoleState, type JoinedChat } from './state';

/** The socket of a member of staff, which is open on every page so that a waiting customer is noticed. */
export function connectConsole(
  store: Store,
  server: ChatServer,
  userId: string,
  ring: () => void,
): { socket(): ChatSocket | undefined; close(): void } {
  let link: ReturnType<typeof openSocket> | undefined;
  let isClosed = false;
  const events = createSequencer();
  const state = (): ConsoleState => store.get(consoleAtom);
  const set = (changes: Partial<ConsoleState>): void => store.set(consoleAtom, { ...state(), ...changes });

  function change(chatId: string, changesTo: (chat: JoinedChat) => Partial<JoinedChat>): void {
    events.apply(() =>
      set({ chats: state().chats.map((chat) => (chat.id === chatId ? { ...chat, ...changesTo(chat) } : chat)) }),
    );
  }

  const catchUp = (): Promise<void> =>
    events.around(async () => {
      const open = await ask(link?.socket, 'chats').catch(() => undefined);
      if (!open) return;
      const unread = await fetchUnreadChats();
      const shown = (chat: ChatHistory, hasEnded: boolean): JoinedChat => ({
        ...{ ...chat, ...logOf(chat.messages), hasEnded },
        readUpTo: Math.max(chat.readUpTo, state().chats.find(({ id }) => id === chat.id)?.readUpTo ?? 0),
      });
      // A chat that ended stays on screen until it is put away.
      const ended = state().chats.map((chat) => ({ ...chat, hasEnded: true }));
      const newest = [...open.map((chat) => shown(chat, false)), ...unread.map((chat) => shown(chat, true)), ...ended];
      set({ chats: newest.filter((chat) => chat === newest.find(({ id }) => id === chat.id)) });
    });

  function onPartners(partners: Reference[], chatId: string): void {
    if (!partners.some(({ id }) => id === userId))
      return events.apply(() => set({ chats: state().chats.filter(({ id }) => id !== chatId) }));
    if (state().chats.some(({ id }) => id === chatId)) change(chatId, () => ({ partners }));
    else void catchUp();
  }

  function onAdd(message: ChatMessage): void {
    const isUnread = message.userId !== userId && (state().watching !== message.chatId || document.hidden);
    if (isUnread) ring();
    if (message.userId !== userId) store.set(typingAtom, (typing) => ({ ...typing, [message.chatId]: undefined }));
    change(message.chatId, (chat) => withMessage(chat, message));
  }

  function connect(token: string | undefined): void {
    if (isClosed || !token) return;
    link = openSocket(server, token, () => link?.close());
    link.socket
      .on('connect', () => {
        set({ connected: true });
        void catchUp();
      })
      .on('disconnect', () => set({ connected: false }))
      .on('queue', (queue) => {
        if (queue.some(({ id }) => !state().queue.some((known) => known.id === id))) ring();
        set({ queue });
      })
      .on('partners', onPartners)
      .on('add', onAdd)
      .on('change', (message) => change(message.chatId, (chat) => withMessage(chat, message)))
      .on('delete', (timestamp, chatId) => change(chatId, (chat) => withoutMessage(chat, timestamp)))
      .on('end', ({ chatId }) => change(chatId, () => ({ hasEnded: true })))
      .on('typing', (name, chatId) =>
        store.set(typingAtom, (typing) => ({ ...typing, [chatId]: { name, at: Date.now() } })),
      );
  }

  const begin = (): void =>
    void (isClosed || server.fetchToken().then(connect, () => setTimeout(begin, reconnectDelay(Infinity))));
  begin();
  return {
    socket: () => link?.socket,
    close() {
      isClosed = true;
      link?.close();
      set({ queue: [], chats: [] });
    },
  };
}
