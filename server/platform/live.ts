import { setTimeout as sleep } from 'node:timers/promises';
import { inArray } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { actsAs, ROLES, type Role } from '@contract/roles';
import type { Actor } from './actor';
import type { Runtime } from './context';
import { allOf, inBatches } from './database/sql';
import type { Authenticate } from './http/guard';
import { read, type Route } from './http/route';
import type { Module } from './module';
import type { Scope } from './scope';
import { INTERRUPTED, RECORDED, type Recorded } from './signals';

// A burst of changes costs each reader one query for each noun.
const GATHER_MS = 100;
// Keeps proxies from closing a quiet stream, and ends that of someone who is no longer signed in.
const HEARTBEAT_MS = 20_000;
const LONGEST_SECONDS = 3600;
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

async function visibleAmong({ database }: Runtime, actor: Actor, noun: LiveNoun, ids: string[]): Promise<string[]> {
  if (!actsAs(actor, ...noun.readers)) return [];
  const { table } = noun.scope;
  const visible: string[] = [];
  await inBatches(ids, async (batch) => {
    const rows = await database.db
      .select({ id: table.id })
      .from(table as PgTable)
      .where(allOf(inArray(table.id, batch), noun.scope.where(actor)));
    visible.push(...rows.map(({ id }) => id as string));
  });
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
  let changed = new Map<LiveNoun, Set<string>>();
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
      for (const id of await visibleAmong(runtime, actor, noun, [...ids]))
        write(`data: ${JSON.stringify({ resource: noun.resource, id })}\n\n`);
    }
  }

  function deliverSoon(): void {
    if (!isDue) deliveries = deliveries.then(deliver).catch(end);
    isDue = true;
  }

  function hear({ action, id }: Recorded): void {
    const noun = nouns.get(action.split('.')[0] ?? '');
    if (!noun || CHANGES_NOTHING.test(action)) return;
    changed.set(noun, (changed.get(noun) ?? new Set<string>()).add(id));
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
    '/events',
    {
      summary: 'Server-sent events: the resource and id of each record that changes and that the caller may see',
      roles: ROLES,
      isBackground: true,
      query: z.object({
        seconds: z.coerce
          .number()
          .min(0)
          .max(LONGEST_SECONDS)
          .default(LONGEST_SECONDS)
          .describe('When the stream ends'),
      }),
      reply: 'raw',
    },
    ({ context: { runtime }, request, response, query }) =>
      openStream({ runtime, nouns, response, ...query, reader: () => authenticate(runtime, request) }),
  );
}
