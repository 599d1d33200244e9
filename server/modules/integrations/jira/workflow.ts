import { z } from 'zod';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { jsonOf, ServiceProblem } from '../calls';
import type { Connection, LiveState } from '../kind';
import { meansNoFix, sameName } from '../mapping';
import { callJira } from './api';
import { ScreenField } from './screen';

const FIXED = ['Fixed', 'Done', 'Resolved', 'Resolve', 'Resolve Issue', 'Closed', 'Close', 'Close Issue', 'Completed'];

export const Issue = z.object({ id: z.string().regex(/^\d+$/), key: z.string() });
const Status = z.object({ name: z.string().optional(), statusCategory: z.object({ key: z.string() }) });
export const STATE_FIELDS = ['status', 'resolution'];
export const WithState = Issue.extend({
  fields: z.object({ status: Status, resolution: z.object({ name: z.string() }).nullish() }),
});
const Transition = z.object({
  id: z.string(),
  name: z.string(),
  to: Status,
  fields: z.record(z.string(), ScreenField).default({}),
});
type Transition = z.infer<typeof Transition>;

// A status's name is the customer's own; its category is Jira's.
const isDone = (status: z.infer<typeof Status>): boolean => status.statusCategory.key === 'done';

export function stateOf(
  connection: Connection,
  { fields: { status, resolution } }: z.infer<typeof WithState>,
): LiveState {
  if (!isDone(status)) return 'open';
  return meansNoFix(connection, status.name, resolution?.name) ? 'declined' : 'closed';
}

/** A transition, with one of its resolutions if it asks for one. */
interface Way {
  transition: Transition;
  resolution?: { name?: string; sent: unknown };
}

function waysThrough(transition: Transition): Way[] {
  const { resolution, ...others } = transition.fields;
  if (Object.values(others).some(({ required, hasDefaultValue }) => required && !hasDefaultValue)) return [];
  const offered = isDone(transition.to) ? (resolution?.allowedValues ?? []) : [];
  return offered.length > 0 ? offered.map((each) => ({ transition, resolution: each })) : [{ transition }];
}

const namesOf = ({ transition, resolution }: Way): (string | undefined)[] => [
  transition.name,
  transition.to.name,
  resolution?.name,
];

/** Where no name says which way means a fix, and there are several, the customer is asked. */
function wayToFixed(connection: Connection, ways: Way[]): Way | undefined {
  const open = ways.filter((way) => !meansNoFix(connection, ...namesOf(way)));
  for (const wanted of [String(connection.settings.fixedAs ?? ''), ...FIXED].filter(Boolean)) {
    const way = open.find((each) =>
      (each.resolution ? [each.resolution.name] : namesOf(each)).some((name) => sameName(name, wanted)),
    );
    if (way) return way;
  }
  if (open.length < 2) return open[0];
  const names = listOf(
    [...new Set(open.map((way) => `“${way.resolution?.name ?? way.transition.name}”`))],
    'disjunction',
  );
  throw new ServiceProblem(
    'refused',
    t('Jira can close this as {names}. Say which means a fix under “Close a fixed ticket as”, then retry.', { names }),
  );
}

function wayTo(connection: Connection, state: LiveState, transitions: Transition[]): Way | undefined {
  const ways = transitions.filter(({ to }) => isDone(to) !== (state === 'open')).flatMap(waysThrough);
  if (state === 'open') return ways.find(({ transition }) => transition.to.statusCategory.key === 'new') ?? ways[0];
  const declining = state === 'declined' && ways.find((way) => meansNoFix(connection, ...namesOf(way)));
  return declining || wayToFixed(connection, ways);
}

export async function move(connection: Connection, id: string, state: LiveState): Promise<void> {
  const { key, fields } = jsonOf(await callJira(connection, `issue/${id}?fields=${STATE_FIELDS.join()}`), WithState);
  if (isDone(fields.status) !== (state === 'open')) return;
  const offered = await callJira(connection, `issue/${id}/transitions?expand=transitions.fields`);
  const way = wayTo(connection, state, jsonOf(offered, z.object({ transitions: z.array(Transition) })).transitions);
  if (!way) {
    const advice = t(
      'Move it by hand, or give this account a transition that asks for no more than a resolution, then retry.',
    );
    throw new ServiceProblem(
      'refused',
      state === 'open'
        ? t('Jira offers no way to reopen {key}. {advice}', { key, advice })
        : t('Jira offers no way to close {key}. {advice}', { key, advice }),
    );
  }
  const body = { transition: { id: way.transition.id }, fields: way.resolution && { resolution: way.resolution.sent } };
  await callJira(connection, `issue/${id}/transitions`, { body });
}
