import type { createStore } from 'jotai';
import {
  CHAT_NOTICES,
  ChatEndReason,
  type ChatEnding,
  type ChatHistory,
  type ChatMessage,
  type ChatStart,
} from '@contract/chat';
import { t } from '@contract/i18n';
import { ask, openSocket, type ChatServer, type ChatSocket } from './connection';
import { createSequencer, inOrder, logOf, withMessage, withoutMessage } from './messages';
import { chatAtom, typingAtom, type ChatState } from './state';

export type Store = ReturnType<typeof createStore>;
export type Notify = (message: string, options: { type: 'error' | 'info' }) => void;

/** The key under which a customer's one chat is kept in `typingAtom`. */
export const OWN_CHAT = 'own';

export interface CustomerChat {
  /** Looks for a chat in progress, as after a reload. */
  resume(): Promise<void>;
  /** Resolves to whether the request's message was taken. */
  start(request: ChatStart): Promise<boolean>;
  /** Resolves to whether it was sent, and rejects with the reason if the server refused it. */
  send(text: string, key: string): Promise<boolean>;
  /** Opens the panel on a chat that ended before its last answer was seen. */
  showEnded(chat: ChatHistory): void;
  typing(): void;
  end(): void;
  setOpen(open: boolean): void;
  /** Drops the socket and leaves the chat as it is on the server. */
  drop(): void;
}

const RESET = { session: false, partners: [], unread: 0, ...logOf([]) } satisfies Partial<ChatState>;

export function createCustomerChat(store: Store, server: ChatServer, notify: Notify): CustomerChat {
  let link: ReturnType<typeof openSocket> | undefined;
  let pending: { request: ChatStart; settle(isStarted: boolean): void } | undefined;
  let connecting = 0;
  const events = createSequencer();
  const state = (): ChatState => store.get(chatAtom);

  function set(changes: Partial<ChatState>): void {
    const implied = {
      ...(changes.session && { endReason: null, forwardedTo: null, lastWords: [] }),
      ...(changes.open && { unread: 0 }),
    };
    store.set(chatAtom, { ...state(), ...changes, ...implied });
  }

  function drop(): void {
    connecting += 1;
    link?.close();
    link = undefined;
    set({ connected: false });
    pending?.settle(false);
    pending = undefined;
  }

  function onEnd({ byCustomer, accessLost, forwardedTo }: Partial<ChatEnding> = {}): void {
    const endReason = state().partners.length > 0 ? ChatEndReason.PartnerEnded : ChatEndReason.Rejected;
    // The customer may have ended it in another tab.
    if (byCustomer || accessLost) set({ ...RESET, open: false });
    else set({ ...RESET, open: true, endReason, forwardedTo: forwardedTo ?? null, lastWords: inOrder(state()) });
    if (accessLost) notify(t('The chat has ended, since you no longer have access to its project.'), { type: 'info' });
    drop();
  }

  function onAdd(message: ChatMessage): void {
    const isUnread = !state().open && !(message.timestamp in state().messages);
    set({ ...withMessage(state(), message), unread: state().unread + Number(isUnread) });
    if (!message.self) store.set(typingAtom, {});
  }

  function fail(notice: string): void {
    notify(notice, { type: 'error' });
    // A chat that is on screen stays connected.
    if (!state().session) drop();
  }

  async function begin(socket: ChatSocket, { request, settle }: NonNullable<typeof pending>): Promise<void> {
    if (!(await ask(socket, 'start', request).catch(() => false))) return fail(CHAT_NOTICES.notStarted);
    set({ session: true, topic: request.topic });
    settle(true);
    pending = undefined;
  }

  async function catchUp(socket: ChatSocket): Promise<void> {
    const history = await ask(socket, 'history').catch(() => false as const);
    // A connection that broke meanwhile asks again when it is back.
    if (!socket.connected) return;
    if (history === false) return fail(CHAT_NOTICES.noHistory);
    if (history) {
      if (pending) notify(CHAT_NOTICES.inProgress, { type: 'info' });
      pending?.settle(false);
      pending = undefined;
      return set({
        open: true,
        session: true,
        topic: history.topic,
        partners: history.partners,
        ...logOf(history.messages),
      });
    }
    if (pending) return begin(socket, pending);
    // A chat that is on screen and unknown to the server ended while the connection was down.
    return state().session ? onEnd() : drop();
  }

  async function connect(): Promise<void> {
    const attempt = ++connecting;
    const token = await server.fetchToken().catch(() => undefined);
    if (attempt !== connecting) return;
    set({ available: Boolean(token) });
    if (!token) return drop();
    link?.close();
    link = openSocket(server, token, () => {
      set({ available: false });
      drop();
    });
    const { socket } = link;
    // A socket that is only finishing an ended chat must not touch the next one.
    const isCurrent = (): boolean => link?.socket === socket;
    const apply = (change: () => void): void => events.apply(() => isCurrent() && change());
    socket
      .on('connect', () => {
        if (!isCurrent()) return;
        set({ connected: true });
        void events.around(() => catchUp(socket));
      })
      .on('disconnect', () => isCurrent() && set({ connected: false }))
      .on('partners', (partners) => apply(() => set({ partners })))
      .on('add', (message) => apply(() => onAdd(message)))
      .on('change', (message) => apply(() => set(withMessage(state(), message))))
      .on('delete', (timestamp) => apply(() => set(withoutMessage(state(), timestamp))))
      .on('end', (ending) => apply(() => onEnd(ending)))
      .on('typing', (name) => store.set(typingAtom, { [OWN_CHAT]: { name, at: Date.now() } }));
  }

  return {
    resume: connect,
    drop,
    setOpen: (open) => set({ open }),
    typing: () => void link?.socket.volatile.emit('typing'),

    start(request) {
      if (state().session || pending) {
        notify(CHAT_NOTICES.inProgress, { type: 'info' });
        return Promise.resolve(false);
      }
      return new Promise((settle) => {
        pending = { request, settle };
        void connect();
      });
    },

    showEnded({ topic, messages, partners }) {
      const endReason = partners.length > 0 ? ChatEndReason.PartnerEnded : ChatEndReason.Rejected;
      if (!state().session && !pending) set({ open: true, endReason, topic, lastWords: messages });
    },

    async send(message, key) {
      if (!link || state().partners.length === 0) return false;
      await ask(link.socket, 'message', { message, key });
      return true;
    },

    end() {
      const ending = link;
      link = undefined;
      set({ ...RESET, open: false, connected: false });
      // While the connection is down, the event waits in the socket until it is back.
      ending?.socket.emit('end', () => ending.close());
    },
  };
}
