import { getTableColumns, getTableName } from 'drizzle-orm';
import { z } from 'zod';
import { localized, t } from '@contract/i18n';
import { actsAs, STAFF_ROLES, type Role } from '@contract/roles';
import { writableBy, writersOf } from '@contract/resource/writes';
import type { Actor } from '../actor';
import type { ForeignKey } from '../database/references';
import type { Route } from '../http/route';
import type { Resource } from '../resource/resource';
import { nounOf, type ChangeRow } from './changes';

/** One resource, as its routes show it to the history. */
export interface Kind {
  resource: Resource;
  /** The staff who may change such a record, and so read its history. */
  editors: Role[];
  update?: Route;
  /** The keys that point at its table, with `quotes` before `quote_lines`. */
  dependents: ForeignKey[];
}

export interface Kinds {
  byNoun: Map<string, Kind>;
  byCall: Map<string, Route>;
}

export const callOf = ({ method, path }: Route): string => `${method} ${path}`;

const mayCall = (actor: Actor, { roles, needsSignIn, openToUnconfirmed }: Route): boolean =>
  (roles === 'anyone' || actsAs(actor, ...roles)) &&
  !(needsSignIn && actor.tokenAccess) &&
  Boolean(actor.confirmed || openToUnconfirmed);

export function kindsOf(routes: Route[], keys: ForeignKey[]): Kinds {
  const byCall = new Map(routes.map((route) => [callOf(route), route]));
  const byNoun = new Map<string, Kind>();
  for (const { shows: resource } of routes) {
    if (!resource || resource.declaration.keepsHistory === false) continue;
    const { name, recordedAs = name, path, scope, readers } = resource.declaration;
    const update = byCall.get(`POST /${path}/:id`);
    const writes = update
      ? [update]
      : routes.filter((each) => each.method !== 'GET' && each.path.includes(`/${path}/:`));
    const writers = writes.length > 0 ? writes.flatMap(({ roles }) => (roles === 'anyone' ? [] : roles)) : readers;
    byNoun.set(recordedAs, {
      resource,
      editors: STAFF_ROLES.filter((role) => role === 'admin' || (writers.includes(role) && readers.includes(role))),
      update: update?.isOneTransaction ? update : undefined,
      dependents: keys
        .filter(({ target }) => target === getTableName(scope.table))
        .toSorted((one, other) => one.table.length - other.table.length),
    });
  }
  return { byNoun, byCall };
}

export const fieldsTakenBy = ({ body }: Route): z.ZodRawShape => (body instanceof z.ZodObject ? body.shape : {});

type Shape = Pick<ChangeRow, 'action' | 'effect' | 'through' | 'call' | 'recordId' | 'values' | 'secrets'>;

/** How a change is taken back: by a call with the old values, by removing what it made, or by restoring what it removed. */
export type Reversal =
  | { by: 'call'; route: Route; fields: string[]; kind?: Kind }
  | { by: 'removing' | 'restoring'; kind: Kind }
  | { by: 'nothing'; status: 403 | 409; reason: string };

const FINAL = localized(
  () => ({ by: 'nothing', status: 409, reason: t('This kind of change cannot be undone.') }) as const,
);
const NOT_YOURS = localized(
  () => ({ by: 'nothing', status: 403, reason: t('Your role cannot change this.') }) as const,
);

function byCall(actor: Actor, change: Shape, route: Route | undefined, kind?: Kind): Reversal {
  // What the call does not take, it worked out itself, and will again.
  const fields = Object.keys(change.values).filter((name) => route && name in fieldsTakenBy(route));
  if (!route || fields.length === 0 || change.secrets.length > 0) return FINAL;
  if (!mayCall(actor, route)) return NOT_YOURS;
  if (route.updates) {
    const { declaration } = route.updates;
    const roles = writersOf(declaration).filter((role) => actsAs(actor, role));
    if (!fields.every((name) => name in writableBy(declaration, roles))) return NOT_YOURS;
  }
  return { by: 'call', route, fields, kind };
}

export function reversalOf(kinds: Kinds, actor: Actor, change: Shape): Reversal {
  const origin = kinds.byCall.get(change.call);
  if (!change.recordId) return byCall(actor, change, origin);
  const kind = kinds.byNoun.get(nounOf(change));
  if (!kind) return FINAL;
  const { scope, deleters } = kind.resource.declaration;
  if (change.effect === 'created') {
    if (change.through !== 'import' || !origin) return FINAL;
    return mayCall(actor, origin) ? { by: 'removing', kind } : NOT_YOURS;
  }
  if (change.effect === 'deleted') {
    if (!deleters || kind.dependents.length > 0) return FINAL;
    return actor.confirmed && actsAs(actor, ...deleters) ? { by: 'restoring', kind } : NOT_YOURS;
  }
  const isEdit = change.action.endsWith('.updated') || (origin !== undefined && origin === kind.update);
  const isWhole = Object.keys(change.values).every((name) => name in getTableColumns(scope.table));
  return isEdit && isWhole ? byCall(actor, change, kind.update, kind) : FINAL;
}
