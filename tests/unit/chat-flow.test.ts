import { once } from 'node:events';
import { createServer } from 'node:http';
import { createStore } from 'jotai';
import { Server, type Socket } from 'socket.io';
import { describe, expect, onTestFinished, test } from 'vitest';
import { reconnectDelay } from '@src/chat/connection';
import { createCustomerChat } from '@src/chat/customer-chat';
import { bubblesOf } from '@src/chat/messages';
import { chatAtom } from '@src/chat/state';

const PARTNER = { id: 'p', name: 'Engineer' };
const REQUEST = { topic: 'Chat with an Engineer', message: 'Hello' };
const said = (timestamp: number, user = 'Engineer') => ({
  chatId: 'c',
  timestamp,
  message: `At ${timestamp}`,
  self: user === 'Customer',
  user,
  userId: user,
  edited: false,
});
const existing = (partners = [PARTNER]) => ({ topic: 'Topic', messages: [said(2), said(1)], partners });

/** The panel's logic against a server that answers as the script says. */
async function panel(script: { history?: unknown; start?: boolean; token?: 'none' | 'fails' } = {}) {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const io = new Server(http, { path: '/chat/socket' });
  const [received, tokens, notices, sockets] = [[], [], [], []] as [unknown[][], unknown[], string[][], Socket[]];
  io.on('connection', (socket) => {
    sockets.push(socket);
    tokens.push(socket.handshake.query.token);
    socket.onAny((event, ...args) => {
      const answer = args.pop();
      received.push([event, ...args]);
      answer(event === 'history' ? (script.history ?? null) : (script.start ?? true));
    });
  });
  let issued = 0;
  const fetchToken = async () =>
    script.token === 'fails' ? Promise.reject(new Error('Down')) : script.token ? undefined : `token-${++issued}`;
  const store = createStore();
  const origin = `http://127.0.0.1:${(http.address() as { port: number }).port}`;
  const chat = createCustomerChat(store, { origin, fetchToken }, (message, { type }) => notices.push([type, message]));
  onTestFinished(async () => {
    chat.drop();
    await io.close();
  });
  const state = () => store.get(chatAtom);
  const becomes = (expected: object) => expect.poll(state).toMatchObject(expected);
  return { chat, state, becomes, received, tokens, notices, script, server: () => sockets.at(-1)! };
}

async function inSession(partners = [PARTNER]) {
  const made = await panel({ history: existing(partners) });
  await made.chat.resume();
  await made.becomes({ session: true });
  return made;
}

describe('the flow', () => {
  test.each(['none', 'fails'] as const)(
    '1: when the token is %s, chat is unavailable, silently, and no connection is made',
    async (token) => {
      const { chat, state, tokens, notices } = await panel({ token });
      expect(await chat.start(REQUEST)).toBe(false);
      expect([state().available, tokens, notices]).toEqual([false, [], []]);
    },
  );

  test('1, 2 and 4: with a token it connects, asks for the history, and opens an existing session with it', async () => {
    const { state, received } = await inSession();
    expect(received).toEqual([['history']]);
    expect(state()).toMatchObject({
      available: true,
      connected: true,
      open: true,
      partners: [PARTNER],
      messageList: [1, 2],
      messages: { 1: said(1) },
    });
  });

  test('3: a history of false shows its notice', async () => {
    const { chat, notices } = await panel({ history: false });
    await chat.resume();
    await expect.poll(() => notices).toEqual([['error', 'Could not retrieve chat history.']]);
  });

  test('5: with no history, a start request is sent and the session begins', async () => {
    const { chat, state, received } = await panel();
    expect(await chat.start(REQUEST)).toBe(true);
    expect([received, state().session]).toEqual([[['history'], ['start', REQUEST]], true]);
  });

  test('5: a start that fails shows its notice', async () => {
    const { chat, state, notices } = await panel({ start: false });
    expect(await chat.start(REQUEST)).toBe(false);
    expect([notices, state().session]).toEqual([[['error', 'Could not start chat session.']], false]);
  });

  test('6: with no history and no start request, the socket is dropped', async () => {
    const { chat, state, server } = await panel();
    await chat.resume();
    await expect.poll(() => server()?.connected).toBe(false);
    expect(state()).toMatchObject({ available: true, connected: false, open: false });
  });

  test('7: a disconnect shows, and the reconnect brings a fresh token and what was missed, once', async () => {
    const { becomes, server, tokens, script } = await inSession();
    script.history = { ...existing(), messages: [said(1), said(2), said(3)] };
    server().disconnect(true);
    await becomes({ connected: false, session: true });
    await becomes({ connected: true, messageList: [1, 2, 3] });
    expect(tokens).toEqual(['token-1', 'token-2']);
  });

  test.each([
    ['partner-ended', [PARTNER]],
    ['rejected', []],
  ])(
    "8 and 10: the server's end opens the panel as %s and resets it, until the next session",
    async (endReason, partners) => {
      const { chat, becomes, server, script } = await inSession(partners);
      chat.setOpen(false);
      server().emit('end');
      await becomes({ open: true, endReason, session: false, partners: [], unread: 0, messageList: [] });
      await expect.poll(() => server().connected).toBe(false);
      script.history = null;
      await chat.start(REQUEST);
      await becomes({ session: true, endReason: null });
    },
  );

  test('an answer that comes just before the end stays on screen', async () => {
    const { becomes, server } = await inSession();
    server().emit('add', said(3));
    server().emit('end', {});
    await becomes({ session: false, messageList: [], lastWords: [said(1), said(2), said(3)] });
  });

  test('9: ending locally resets the chat, closes the panel and emits end', async () => {
    const { chat, state, received } = await inSession();
    chat.end();
    expect(state()).toMatchObject({ open: false, session: false, partners: [], messageList: [], endReason: null });
    await expect.poll(() => received.at(-1)).toEqual(['end']);
  });

  test('a message counts as unread only while the panel is closed, and opening zeroes the count', async () => {
    const { chat, state, becomes, server } = await inSession();
    server().emit('add', said(3));
    await becomes({ messageList: [1, 2, 3], unread: 0 });
    chat.setOpen(false);
    server().emit('add', said(4));
    server().emit('change', { ...said(1), message: 'Changed' });
    server().emit('delete', 2);
    await becomes({ messageList: [1, 3, 4], unread: 1, messages: { 1: { message: 'Changed' } } });
    chat.setOpen(true);
    expect(state().unread).toBe(0);
  });
});

describe('the rules', () => {
  test('starting while a session exists is refused with its notice', async () => {
    const { chat, notices, received } = await inSession();
    expect(await chat.start(REQUEST)).toBe(false);
    expect([notices, received]).toEqual([[['info', 'A chat session is already in progress.']], [['history']]]);
  });

  test('a message is sent only with a socket and a partner', async () => {
    expect(await (await panel()).chat.send('No socket', 'key')).toBe(false);
    const { chat, server, becomes, received } = await inSession([]);
    expect(await chat.send('No partner', 'key')).toBe(false);
    server().emit('partners', [PARTNER]);
    await becomes({ partners: [PARTNER] });
    expect(await chat.send('Now', 'key')).toBe(true);
    expect(received.slice(1)).toMatchObject([['message', { message: 'Now' }]]);
  });

  test('messages of one sender merge up to exactly 15 minutes apart, and a longer gap gets a stamp', () => {
    const start = new Date(2026, 0, 5, 15, 5).getTime() / 1000 + 0.001;
    const bubbles = bubblesOf([said(start), said(start + 900), said(start + 1800.001), said(start + 1801, 'Customer')]);
    expect(bubbles).toMatchObject([
      {
        sender: 'Engineer',
        sent: false,
        text: [expect.any(String), expect.any(String)],
        stamp: '3:05 PM',
        difference: null,
      },
      { sender: 'Engineer', text: [expect.any(String)], stamp: '3:35 PM', difference: 900.001 },
      { sender: 'Customer', sent: true, stamp: undefined },
    ]);
  });

  test('reconnecting waits 1 s, then longer up to 5 s, with a jitter of a half', () => {
    expect([0, 1, 2, 3, 999].map((attempt) => reconnectDelay(attempt, 0.5))).toEqual([1000, 2000, 4000, 5000, 5000]);
    expect([reconnectDelay(0, 0), reconnectDelay(0, 1)]).toEqual([500, 1500]);
  });
});
