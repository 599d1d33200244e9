import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, afterEach, describe, expect, inject, test } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import { chatClient, type ChatClient } from '../support/chat';
import { signedInOverHttp } from '../support/http';
import { onPostgres, openPortal } from '../support/portal';
import { createDatabase } from '../support/postgres';
import { runSallyport } from '../support/process';

const { app, as, id, make, clock, database, mailsTo, account } = await openPortal();
const url = await app.listen({ host: '127.0.0.1', port: 0 });
const projectId = id('alder-web.project');
const open: ChatClient[] = [];
const eventually = <Value>(read: () => Value) => expect.poll(read);
afterEach(() => open.splice(0).forEach(({ socket }) => socket.close()));

const tokenOf = async (who: string) => (await (await as(who)).read('/chattoken')).token;
async function connect(who: string) {
  open.push(await chatClient(url, await tokenOf(who)));
  return open.at(-1)!;
}
const newCustomerUser = async (values = {}) =>
  (await make.user(`/customers/${id('alder')}/users`, ['customer-admin'], values)).id;
const queued = (staff: ChatClient) => staff.last('queue')?.map((chat: any) => chat.id);
const texts = (messages: any[]) => messages.map(({ message }) => message);

async function waitingChat(start: object = { projectId }) {
  const userId = await newCustomerUser();
  const customer = await connect(userId);
  expect(await customer.ask('start', { topic: 'Help', message: 'First', ...start })).toBe(true);
  return { customer, userId, chatId: (await customer.ask('history')).id };
}

async function activeChat() {
  const chat = await waitingChat();
  const engineer = await connect('engineer');
  expect(await engineer.ask('join', chat.chatId)).toBe(true);
  return { ...chat, engineer };
}

/** Uses nothing but the published events, and waits for nothing but them. */
async function holdConversation(customer: ChatClient, engineer: ChatClient, about: string) {
  const long = 'ü'.repeat(4000);
  expect(await customer.ask('history')).toBeNull();
  expect(await customer.ask('start', { topic: 'Plain script', message: '<b>Hello</b>', projectId: about })).toBe(true);
  await eventually(() => engineer.last('queue')).toContainEqual(
    expect.objectContaining({ topic: 'Plain script', projectId: about }),
  );
  const chatId = engineer.last('queue').at(-1).id;
  expect(await engineer.ask('join', chatId)).toBe(true);
  await eventually(() => customer.last('partners')).toMatchObject([{ name: 'Elena Varga' }]);

  for (const turn of [1, 2, 3]) {
    customer.socket.emit('message', `Customer ${turn}`);
    engineer.socket.emit('reply', { chatId, message: turn === 3 ? long : `Engineer ${turn}` });
  }
  await eventually(() => [customer.all('add').length, engineer.all('add').length]).toEqual([7, 6]);
  const { messages } = await customer.ask('history');
  expect(messages).toEqual(customer.all('add').toSorted((a, b) => a.timestamp - b.timestamp));
  expect(new Set(messages.map(({ timestamp }: any) => timestamp)).size).toBe(7);
  expect(texts(messages.filter(({ self }: any) => self))).toEqual([
    '<b>Hello</b>',
    'Customer 1',
    'Customer 2',
    'Customer 3',
  ]);
  expect(texts(messages.filter(({ self }: any) => !self))).toEqual(['Engineer 1', 'Engineer 2', long]);

  engineer.socket.emit('close', chatId);
  await eventually(() => customer.all('end')).toHaveLength(1);
  expect(await customer.ask('history')).toBeNull();
}

test('a plain socket.io script holds a chat, whose timestamps are unique although the clock stands still', async () => {
  await holdConversation(await connect(await newCustomerUser()), await connect('engineer'), projectId);
});

describe.runIf(onPostgres)('on two server processes', () => {
  const servers: ReturnType<typeof runSallyport>[] = [];
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  test('the same conversation works', async () => {
    const { folder, postgresUrl } = inject('template');
    const environment = {
      DATABASE_URL: await createDatabase(postgresUrl!, 'demo'),
      ENCRYPTION_KEY: readFileSync(join(folder, 'data/encryption.key'), 'utf8'),
    };
    for (const who of ['customer-admin', 'engineer']) {
      servers.push(runSallyport(['demo', '--port', '0', '--data', mkdtempSync(join(folder, 'node-'))], environment));
      const person = await signedInOverHttp(await servers.at(-1)!.ready, account(who));
      open.push(await chatClient(person.url, (await person.get('/chattoken')).token));
    }
    await holdConversation(open[0]!, open[1]!, projectId);
  });
});

describe('admission', () => {
  test('a missing, used or expired token is refused', async () => {
    const [used, old] = [await tokenOf('sales'), await tokenOf('sales')];
    open.push(await chatClient(url, used));
    await expect(chatClient(url, undefined)).rejects.toThrow('missing, used or expired');
    await expect(chatClient(url, used)).rejects.toThrow('missing, used or expired');
    clock.advance(MINUTE_MS);
    await expect(chatClient(url, old)).rejects.toThrow('missing, used or expired');
  });

  test('a page of another origin is refused', async () => {
    const options = { transports: ['websocket'], extraHeaders: { origin: 'https://elsewhere.example' } };
    await expect(chatClient(url, await tokenOf('sales'), options)).rejects.toThrow('websocket error');
  });

  test("signing out closes that sign-in's socket and no other", async () => {
    const client = await as('sales');
    const [leaving, staying] = [await chatClient(url, (await client.read('/chattoken')).token), await connect('sales')];
    await client.must('/auth/logout');
    await eventually(() => leaving.socket.connected).toBe(false);
    expect(await staying.ask('history')).toBeNull();
  });

  test("a project outside the caller's scope answers false, as does any project for a partner or an unconfirmed user", async () => {
    const unconfirmed = await newCustomerUser({ inviter: 'vendor-admin' });
    for (const who of ['other-customer-admin', 'vendor-admin', unconfirmed]) {
      expect(await (await connect(who)).ask('start', { topic: 'Help', message: 'Hi', projectId })).toBe(false);
    }
  });
});

describe('the queue', () => {
  test("a sales chat reaches sales, and a project's chat its team and the managers", async () => {
    const [sales, project] = [
      (await waitingChat({})).chatId,
      (await waitingChat({ projectId: id('alder-external.project') })).chatId,
    ];
    const expected = {
      sales: [sales],
      engineer: [project],
      manager: [project],
      admin: [sales, project],
      'third-engineer': [],
      proofreader: [],
    };
    for (const [who, chats] of Object.entries(expected)) {
      const staff = await connect(who);
      await eventually(() =>
        queued(staff)
          ?.filter((each: string) => [sales, project].includes(each))
          .sort(),
      ).toEqual(chats.toSorted());
      if (!chats.includes(project)) expect(await staff.ask('join', project)).toBe(false);
    }
  });

  test('of two who accept at once, one gets the chat', async () => {
    const { chatId } = await waitingChat();
    const rivals = [await connect('engineer'), await connect('manager')];
    expect((await Promise.all(rivals.map((staff) => staff.ask('join', chatId)))).sort()).toEqual([false, true]);
  });

  test('a second start, and a message before anyone has joined, are refused', async () => {
    const { customer } = await waitingChat();
    expect([await customer.ask('start', { topic: 'Again' }), await customer.ask('message', 'Early')]).toEqual([
      false,
      false,
    ]);
  });

  test('a chat is rejected once everyone who could answer has declined', async () => {
    const { customer, chatId } = await waitingChat({});
    const sales = await connect('sales');
    await sales.ask('decline', chatId);
    await eventually(() => queued(sales)).not.toContain(chatId);
    expect(await customer.ask('history')).not.toBeNull();
    await (await connect('admin')).ask('decline', chatId);
    await eventually(() => customer.all('end')).toHaveLength(1);
  });

  test('after three minutes an unanswered chat ends, and its message is mailed to the team', async () => {
    const { customer, chatId } = await waitingChat({ projectId, message: 'Is anybody there?' });
    clock.advance(3 * MINUTE_MS);
    await eventually(() => customer.all('end')).toHaveLength(1);
    expect((await (await as('manager')).read(`/chats/${chatId}`)).chat.status).toBe('rejected');
    const mailed = async (who: string) =>
      (await mailsTo(account(who).email)).filter(({ text }) => text?.includes('Is anybody there?')).length;
    expect([await mailed('engineer'), await mailed('sales')]).toEqual([1, 0]);
  });

  test("a partner can have its customers' sales questions mailed to it", async () => {
    await (
      await as('other-vendor-admin')
    ).must(`/vendors/${id('bluepine')}/chatrouting`, { salesEmail: 'desk@bluepine.example' });
    const customer = await connect('other-customer-admin');
    expect(await customer.ask('start', { topic: 'Prices', message: 'What does a cloud review cost?' })).toBe(true);
    await eventually(() => customer.last('end')).toMatchObject({ forwardedTo: 'Bluepine Managed Services' });
    expect((await mailsTo('desk@bluepine.example'))[0]?.text).toContain('What does a cloud review cost?');
  });
});

describe('in a chat', () => {
  test('staff edit and delete their own messages, and nobody else’s', async () => {
    const { customer, engineer, chatId } = await activeChat();
    for (const message of ['Typo', 'Secret']) await engineer.ask('reply', { chatId, message });
    const [first, typo, secret] = (await customer.ask('history')).messages.map(({ timestamp }: any) => timestamp);
    expect(await engineer.ask('edit', { chatId, timestamp: first, message: 'Forged' })).toBe(false);
    await engineer.ask('edit', { chatId, timestamp: typo, message: 'Mended' });
    await engineer.ask('remove', { chatId, timestamp: secret });
    await eventually(() => customer.last('delete')).toBe(secret);
    expect(customer.last('change')).toMatchObject({ timestamp: typo, message: 'Mended', edited: true });
    expect(texts((await customer.ask('history')).messages)).toEqual(['First', 'Mended']);
  });

  test('a message that is sent again with its key is stored once', async () => {
    const { customer } = await activeChat();
    for (const attempt of [1, 2])
      expect(await customer.ask('message', { message: 'Once', key: 'k' }), `attempt ${attempt}`).toBe(true);
    expect(texts((await customer.ask('history')).messages)).toEqual(['First', 'Once']);
  });

  test('a hand-over keeps the first engineer until the colleague joins, and both keep the transcript', async () => {
    const { customer, engineer, chatId } = await activeChat();
    const colleague = await connect('second-engineer');
    expect(await engineer.ask('colleagues', chatId)).toContainEqual({
      id: id('second-engineer'),
      name: 'Kofi Asante',
      available: true,
    });
    expect(await engineer.ask('invite', { chatId, userId: id('sales') })).toBe(false);
    await engineer.ask('invite', { chatId, userId: id('second-engineer'), handOver: true });
    await eventually(() => queued(colleague)).toContain(chatId);
    await colleague.ask('join', chatId);
    await eventually(() => customer.all('partners').map((partners) => partners.map(({ name }: any) => name))).toEqual([
      ['Elena Varga'],
      ['Kofi Asante'],
    ]);
    expect(await engineer.ask('reply', { chatId, message: 'Too late' })).toBe(false);
    expect((await (await as('engineer')).read(`/chats?id=${chatId}&q=FIRST`)).count).toBe(1);
  });

  test('an engineer who leaves the team is taken out of its chat, which waits again', async () => {
    const { customer, userId } = await waitingChat({ projectId: id('alder-external.project') });
    const chatId = (await customer.ask('history')).id;
    await (await connect('engineer')).ask('join', chatId);
    await database.db.execute(sql`delete from team_members where project_id = ${id('alder-external.project')}`);
    await (await as('manager')).must(`/projects/${id('alder-external.project')}`, { name: 'Renamed' });
    await eventually(() => customer.last('partners')).toEqual([]);
    expect((await (await as(userId)).read(`/chats/${chatId}`)).chat.status).toBe('waiting');
  });

  test("bad events are refused, and harm neither this chat nor anyone else's", async () => {
    const [{ customer, engineer, chatId }, other] = [await activeChat(), await activeChat()];
    const bad: [ChatClient, string, ...unknown[]][] = [
      [customer, 'message', 'x'.repeat(4001)],
      [customer, 'message', { text: 1 }],
      [customer, 'message', ' '],
      [customer, 'start', null],
      [customer, 'reply', { chatId: other.chatId, message: 'Not mine' }],
      [customer, 'close', other.chatId],
      [customer, 'constructor'],
      [engineer, 'join', "'; --"],
      [engineer, 'reply', [chatId]],
      [engineer, 'remove', { chatId, timestamp: 1e300 }],
    ];
    for (const [client, event, ...args] of bad) {
      client.socket.emit(event, ...args);
      expect(await client.ask(event, ...args), event).toBe(false);
    }
    customer.socket.emit('history');
    expect(await other.customer.ask('message', 'Still\0here')).toBe(true);
    expect(texts((await other.customer.ask('history')).messages)).toEqual(['First', 'Still␀here']);
    expect(texts((await customer.ask('history')).messages)).toEqual(['First']);
  });

  test('of a burst of messages, ten are taken', async () => {
    const { customer } = await activeChat();
    const answers = await Promise.all(
      Array.from({ length: 30 }, (_, index) => customer.ask('message', `Burst ${index}`)),
    );
    expect(answers.filter(Boolean)).toHaveLength(10);
  });
});
