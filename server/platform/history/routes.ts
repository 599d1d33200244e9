import type { FastifyReply } from 'fastify';
import { changeCalls } from '@contract/calls/changes';
import { UNDO_HEADER } from '@contract/history';
import { actsAs, ROLES, STAFF_ROLES } from '@contract/roles';
import type { ForeignKey } from '../database/references';
import { command, post, read, type Route } from '../http/route';
import { nounOf } from './changes';
import { kindsOf, reversalOf, type Kinds } from './kinds';
import { listChanges, type ChangesQuery } from './reading';
import { withSettingsHistory } from './settings';
import { undoBatch, undoChange } from './undo';

/** Names the batch in the reply, if all that the call changed can be undone. */
function offeringUndo(kinds: Kinds, route: Route): Route {
  return {
    ...route,
    async handle(context, incoming) {
      const reply = await route.handle(context, incoming);
      const { samples, batchId } = context.origin;
      const made = [...samples.values()].filter(({ effect }) => effect === 'created');
      // Removing a record takes back what the same call did to it afterwards.
      const others = [...samples.values()].filter((each) => !made.map(nounOf).includes(nounOf(each)));
      const isReversible = [...made, ...others].every(
        (each) => reversalOf(kinds, context.actor, each).by !== 'nothing',
      );
      if (samples.size > 0 && isReversible) (incoming.response as FastifyReply).header(UNDO_HEADER, batchId);
      return reply;
    },
  };
}

/** The routes, and with them the history of every resource and setting that they declare. */
export function withHistory(declared: Route[], keys: ForeignKey[]): Route[] {
  const routes = declared.map((route) => (route.isSettings ? withSettingsHistory(route, declared) : route));
  const kinds = kindsOf(routes, keys);
  const staff = { roles: STAFF_ROLES };
  return [
    ...routes.map((route) => (route.method === 'GET' || route.reply === 'raw' ? route : offeringUndo(kinds, route))),
    read(changeCalls['GET /changes'], staff, ({ context, query }) =>
      listChanges(kinds, context, query as unknown as ChangesQuery),
    ),
    read(changeCalls['GET /changes/resources'], staff, ({ context }) => ({
      resources: [...kinds.byNoun.values()]
        .filter(({ editors }) => actsAs(context.actor, ...editors))
        .map(({ resource }) => resource.declaration.path),
    })),
    command(changeCalls['POST /changes/:id/undo'], { ...staff, through: 'undo' }, async ({ work, params }) => {
      await undoChange(kinds, work, params.id);
      return {};
    }),
    post(changeCalls['POST /batches/:id/undo'], { roles: ROLES, through: 'undo' }, ({ context, params }) =>
      undoBatch(kinds, context, params.id),
    ),
  ];
}
