import { setTimeout as sleep } from 'node:timers/promises';
import { inArray, sql, type SQL } from 'drizzle-orm';
import type { FastifyReply } from 'fastify';
import { portalCalls } from '@contract/calls/portal';
import { actsAs, ROLES, type Role } from '@contract/roles';
import type { Actor } from './actor';
import type { Runtime } from './context';
import { allOf, inBatches, rowsOf } from './database/sql';
import type { Authenticate } from './http/guard';
import { read, type Route } from './http/route';
import type { Module } from './module';
import type { Scope } from './scope';
import { INTERRUPTED, RECORDED, type Recorded } from './signals';

// A burst of changes costs each reader one query for each noun.
const GATHER_MS = 100;
// Keeps proxies from closing a quiet stream, and ends that of someone who is no longer signed in.
const HEARTBEAT_MS = 20_000;
const CHANGES_NOTHING = /\.(downloaded|exported|viewed|signed-in|signed-out|.*refused)$/;

interface LiveNoun {
  resource: string;
  scope: Scope;
  readers: readonly Role[];
}

/** By the first word of its actions: every noun with a `GET /{plural}/:id`, and those that a module names besides. */
function liveNouns(modules: Module[]): Map<string, LiveNoun> {
  const nouns = new Map<string, LiveNoun>();
  for (const { routes = [], live = [] } of modules) {
    for (const { method, path, subject: scope, roles: readers, reply } of routes) {
      const resource = /^\/(\w+)\/:id$/.exec(path)?.[1];
      const [name] = reply === 'raw' ? [] : Object.keys(reply);
      if (method === 'GET' && resource && name && scope && readers !== 'anyone')
        nouns.set(name, { resource, scope, readers });
    }
    for (const { declaration } of live)
      nouns.set(declaration.name, { ...declaration, resource: declaration.plural.toLowerCase() });
  }
  return nouns;
}

/** By id: nothing for a row that changed, and its last values for one that is gone. */
type Changed = Map<string, object | undefined>;

async function visibleAmong({ database }: Runtime, actor: Actor, noun: LiveNoun, changed: Changed): Promise<string[]> {
  if (!actsAs(actor, ...noun.readers)) return [];
  const { table } = noun.scope;
  const visible: string[] = [];
  async function look(source: SQL, among?: SQL): Promise<void> {
    const statement = sql`select ${table.id} from ${source} where ${allOf(among, noun.scope.where(actor))}`;
    visible.push(...(await rowsOf<{ id: string }>(database.db, statement)).map(({ id }) => id));
  }
  await inBatches(
    [...changed.keys()].filter((id) => !changed.get(id)),
    (ids) => look(sql`${table}`, inArray(table.id, ids)),
  );
  await inBatches([...changed.values()].filter(Boolean), (rows) =>
    look(sql`json_populate_recordset(null::${table}, ${JSON.stringify(rows)}::text::json) as ${table}`),
  );
  return visible;
}

interface Stream {
  runtime: Runtime;
  nouns: Map<string, LiveNoun>;
  /** Asked again for each delivery, so that a change of role or a sign-out takes effect at once. */
  reader(): Promise<Actor | undefined>;
  response: FastifyReply;
  seconds: number;
}

function openStream({ runtime, nouns, reader, response, seconds }: Stream): void {
  const { raw } = response.hijack();
  let changed = new Map<LiveNoun, Changed>();
  let isDue = false;
  let deliveries = Promise.resolve();
  const write = (text: string): unknown => raw.writableEnded || raw.destroyed || raw.write(text);

  async function deliver(): Promise<void> {
    await sleep(GATHER_MS);
    const batch = changed;
    [changed, isDue] = [new Map(), false];
    if (raw.writableEnded) return;
    const actor = await reader();
    // A reader who has stopped taking what is sent would otherwise fill the memory.
    if (!actor || raw.writableLength > 1_000_000) return end();
    for (const [noun, ids] of batch) {
      // Everyone hears of their own user, whose roles and projects decide what their page may show.
      const own = noun.resource === 'users' && ids.delete(actor.userId) ? [actor.userId] : [];
      for (const id of [...own, ...(await visibleAmong(runtime, actor, noun, ids))])
        write(`data: ${JSON.stringify({ resource: noun.resource, id })}\n\n`);
    }
  }

  function deliverSoon(): void {
    if (!isDue) deliveries = deliveries.then(deliver).catch(end);
    isDue = true;
  }

  function hear({ action, id, gone }: Recorded): void {
    const noun = nouns.get(action.split('.')[0] ?? '');
    if (!noun || CHANGES_NOTHING.test(action)) return;
    changed.set(noun, (changed.get(noun) ?? (new Map() as Changed)).set(id, gone));
    deliverSoon();
  }

  function end(): void {
    for (const stop of listening) stop();
    clearInterval(heartbeat);
    clearTimeout(deadline);
    raw.end();
  }

  const listening = [runtime.signals.listen(RECORDED, hear), runtime.signals.listen(INTERRUPTED, end)];
  const deadline = setTimeout(end, seconds * 1000);
  const heartbeat = setInterval(() => {
    write(':\n\n');
    deliverSoon();
  }, HEARTBEAT_MS);
  raw.on('close', end).writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-content-type-options': 'nosniff',
    'x-accel-buffering': 'no',
    connection: 'close',
  });
  write('retry: 2000\n\n');
}

export function eventsRoute(modules: Module[], authenticate: Authenticate): Route {
  const nouns = liveNouns(modules);
  return read(
    portalCalls['GET /events'],
    {
      roles: ROLES,
      isBackground: true,
    },
    ({ context: { runtime }, request, response, query }) =>
      openStream({ runtime, nouns, response, ...query, reader: () => authenticate(runtime, request) }),
  );
}
