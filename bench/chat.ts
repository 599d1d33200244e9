import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { hashToken } from '@server/platform/secrets';
import { chatClient, type ChatClient } from '../tests/support/chat';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { runSallyport } from '../tests/support/process';

const CUSTOMERS = 1980;
const STAFF = 20;
const CHATS = 200;
const PER_SECOND = 200;
const WARM_UP_SECONDS = 5;
const SECONDS = 20;

/** Signed-in users, written straight to the database: signing in is not what is measured. Returns their cookies. */
async function addUsers(database: pg.Client, count: number, role: 'sales' | 'customer-admin'): Promise<string[]> {
  const cookies = Array.from({ length: count }, () => randomUUID());
  await database.query(
    `with made as (select gen_random_uuid() id, hash from unnest($1::text[]) hash),
     p as (insert into people (id, created_at, email) select id, now(), id || '@example.com' from made),
     u as (insert into users (id, created_at, person_id, name, account_type, customer_id, roles, status, confirmed)
       select id, now(), id, 'Bench', $2, case when $2 = 'customer' then (select id from customers limit 1) end, array[$3], 'active', true from made)
     insert into sessions (created_at, last_active_at, token_hash, person_id, user_id) select now(), now(), hash, id, id from made`,
    [cookies.map(hashToken), role === 'sales' ? 'staff' : 'customer', role],
  );
  return cookies;
}

async function connectAll(url: string, cookies: string[]): Promise<ChatClient[]> {
  const clients: ChatClient[] = [];
  for (let start = 0; start < cookies.length; start += 20) {
    const batch = cookies.slice(start, start + 20).map(async (cookie) => {
      const reply = await fetch(`${url}/api/chattoken`, { headers: { cookie: `sallyport_session=${cookie}` } });
      return chatClient(url, ((await reply.json()) as { token: string }).token, { transports: ['websocket'] });
    });
    clients.push(...(await Promise.all(batch)));
  }
  return clients;
}

async function measure(url: string, database: pg.Client): Promise<void> {
  const customers = await connectAll(url, await addUsers(database, CUSTOMERS, 'customer-admin'));
  const staff = await connectAll(url, await addUsers(database, STAFF, 'sales'));
  const chats: { customer: ChatClient; partner: ChatClient; chatId: string }[] = [];
  for (const [index, customer] of customers.slice(0, CHATS).entries()) {
    await customer.ask('start', { topic: 'Bench' });
    const chat = {
      customer,
      partner: staff[index % STAFF] as ChatClient,
      chatId: ((await customer.ask('history')) as { id: string }).id,
    };
    while (!(await chat.partner.ask('join', chat.chatId))) await sleep(200);
    chats.push(chat);
  }
  await database.query('analyze');

  const delays: number[] = [];
  const listen =
    (fromCustomer: boolean) =>
    ({ self, message }: { self: boolean; message: string }) => {
      if (self === fromCustomer && message !== 'warm-up') delays.push(performance.now() - Number(message));
    };
  for (const { socket } of customers) socket.on('add', listen(false));
  for (const { socket } of staff) socket.on('add', listen(true));

  const began = performance.now();
  for (let sent = 0; sent < PER_SECOND * (WARM_UP_SECONDS + SECONDS); sent += 1) {
    await sleep(Math.max(0, began + (sent * 1000) / PER_SECOND - performance.now()));
    const { customer, partner, chatId } = chats[(sent >> 1) % CHATS] as (typeof chats)[number];
    const message = sent < PER_SECOND * WARM_UP_SECONDS ? 'warm-up' : String(performance.now());
    if (sent % 2 === 0) customer.socket.emit('message', message);
    else partner.socket.emit('reply', { chatId, message });
  }
  await sleep(3000);

  delays.sort((a, b) => a - b);
  const at = (share: number): string => `${delays[Math.floor(delays.length * share)]?.toFixed(1)} ms`;
  const connected = [...customers, ...staff].filter(({ socket }) => socket.connected).length;
  console.log(
    `Chat: ${connected} clients, ${PER_SECOND} messages a second: median ${at(0.5)}, p95 ${at(0.95)}, lost ${PER_SECOND * SECONDS - delays.length}`,
  );
  for (const { socket } of [...customers, ...staff]) socket.close();
}

const postgres = await startPostgres({ fsync: true });
const data = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const DATABASE_URL = await createDatabase(postgres.url);
const server = runSallyport(['demo', '--port', '0', '--data', data], { DATABASE_URL });
const database = new pg.Client(DATABASE_URL);
try {
  await database.connect();
  await measure(await server.ready, database);
} finally {
  await database.end();
  await server.stop();
  postgres.stop();
  rmSync(data, { recursive: true, force: true });
}
