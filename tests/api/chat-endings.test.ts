import { afterEach, expect, test } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import { chatClient, type ChatClient } from '../support/chat';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, clock, mailsTo, account } = portal;
const url = await portal.app.listen({ host: '127.0.0.1', port: 0 });
const projectId = id('alder-web.project');
const open: ChatClient[] = [];
const eventually = <Value>(read: () => Value) => expect.poll(read);
const texts = (messages: any[]) => messages.map(({ message }) => message);
afterEach(() => open.splice(0).forEach(({ socket }) => socket.close()));

async function connect(who: string) {
  open.push(await chatClient(url, (await (await as(who)).read('/chattoken')).token));
  return open.at(-1)!;
}
const newMember = () => make.user(`/customers/${id('alder')}/users`, ['customer-member'], { projectIds: [projectId] });

async function activeChat() {
  const user = await newMember();
  const [customer, engineer] = [await connect(user.id), await connect('engineer')];
  await customer.ask('start', { topic: 'Help', message: 'First', projectId, key: 'opening' });
  const chatId = (await customer.ask('history')).id;
  expect(await engineer.ask('join', chatId)).toBe(true);
  return { user, customer, engineer, chatId };
}

test('how far staff have read outlasts their socket, and never goes back', async () => {
  const { customer, engineer, chatId } = await activeChat();
  await customer.ask('message', 'Second');
  const [first] = (await customer.ask('history')).messages;
  for (const timestamp of [first.timestamp, 1])
    await (await as('engineer')).must(`/chats/${chatId}/read`, { timestamp });
  expect(await (await connect('engineer')).ask('chats')).toMatchObject([{ id: chatId, readUpTo: first.timestamp }]);
  await engineer.ask('close', chatId);
});

test('an answer that was not seen before the end is offered until it is read, and mailed about once', async () => {
  const { user, customer, engineer, chatId } = await activeChat();
  customer.socket.close();
  await engineer.ask('reply', { chatId, message: 'Rotate the key.' });
  await engineer.ask('close', chatId);
  const unread = async () => (await (await as(user.id)).read('/unreadchats')).chats;
  const [{ messages }] = await unread();
  expect(texts(messages)).toEqual(['First', 'Rotate the key.']);

  clock.advance(5 * MINUTE_MS);
  for (let time = 0; time < 2; time++) await portal.runRoutines();
  const mails = (await mailsTo(user.email)).filter(({ subject }) => subject?.includes('answer'));
  expect(mails.map(({ text }) => text)).toEqual([expect.stringContaining(`/app/chats/${chatId}`)]);
  await (await as(user.id)).must(`/chats/${chatId}/read`, { timestamp: messages[1].timestamp });
  expect(await unread()).toEqual([]);
});

test('a missed chat mails all that the customer wrote', async () => {
  const { customer, engineer, chatId } = await activeChat();
  await customer.ask('message', 'It is urgent');
  await engineer.ask('leave', chatId);
  await engineer.ask('close', chatId);
  expect((await mailsTo(account('engineer').email)).at(-1)?.text).toMatch(/First\s+It is urgent/);
});

test('a first message that is sent again with its key is stored once', async () => {
  const { customer, engineer, chatId } = await activeChat();
  await customer.ask('message', { message: 'First', key: 'opening' });
  expect((await customer.ask('history')).messages).toMatchObject([{ message: 'First', key: 'opening' }]);
  await engineer.ask('close', chatId);
  await customer.ask('start', { topic: 'Help', message: 'First', projectId, key: 'opening' });
  expect(await customer.ask('history')).toBeNull();
});

test('a member who loses the project gets no more of its chat, which ends', async () => {
  const { user, customer, engineer, chatId } = await activeChat();
  await (await as('customer-admin')).must(`/users/${user.id}`, { projectIds: [] });
  await engineer.ask('reply', { chatId, message: 'The flaw is in /admin.' });
  expect(await customer.ask('history')).toBeNull();
  await eventually(() => [engineer.last('end')?.chatId, customer.last('end')?.chatId]).toEqual([chatId, chatId]);
  expect(texts(customer.all('add'))).toEqual(['First']);
  expect((await (await as(user.id)).get(`/chats/${chatId}/messages`)).status).toBe(404);
});
