import type { FastifyRequest } from 'fastify';
import { t } from '@contract/i18n';
import type { Context } from '../context';
import { lockName } from '../database/sql';
import type { Route } from '../http/route';
import { differences, keepChanges } from './keeping';
import { callOf } from './kinds';

type Incoming = Parameters<Route['handle']>[1];

const isSetting = (name: string): boolean => !['version', 'can'].includes(name);

/** Keeps what a write changes in the reply of the GET at its own path, which shows no secret. */
export function withSettingsHistory(write: Route, routes: Route[]): Route {
  const read = routes.find(({ method, path }) => method === 'GET' && path === write.path);
  if (!read) throw new Error(t('{write} has no GET that shows its settings.', { write: callOf(write) }));
  const shown = async (context: Context, incoming: Incoming): Promise<object> =>
    Object.values((await read.handle(context, { ...incoming, query: read.query?.parse({}) })) as object)[0] as object;

  async function writeAndKeep(context: Context, incoming: Incoming): Promise<unknown> {
    const before = await shown(context, incoming);
    const reply = await write.handle(context, incoming);
    const after = await shown(context, incoming);
    const values = differences(before, after, Object.keys(after).filter(isSetting));
    const sent = Object.keys((incoming.request as FastifyRequest).body ?? {});
    const secrets = sent.filter((name) => isSetting(name) && !(name in after));
    const entry = context.origin.lastEntry;
    if (entry && Object.keys(values).length + secrets.length > 0) {
      const change = { ...entry, effect: 'changed', recordId: null, call: callOf(write), values, secrets } as const;
      await context.transact((work) => keepChanges(work, [change]));
    }
    return reply;
  }

  return {
    ...write,
    handle(context, incoming) {
      // A partner's or a customer's own settings are fields of its record.
      if (context.actor.accountType !== 'staff') return write.handle(context, incoming);
      if (!write.isOneTransaction) return writeAndKeep(context, incoming);
      return context.transact(async (work) => {
        await lockName(work.db, `settings:${write.path}`);
        return writeAndKeep(work, incoming);
      });
    },
  };
}
