import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { hundreds, jsonOf, oneLine, ServiceProblem, shorten } from '../calls';
import type { Connection, LiveState, Prose, RemoteState, RemoteTicket, TicketText, Tracker } from '../kind';
import { meansNoFix, priorityFor } from '../mapping';
import { paragraph } from '../prose';
import { callBoards, furtherOn, projectPath, readType, requirePrivate, type ItemType } from './api';

const TITLE_LIMIT = 255;
const TEXT_LIMIT = 100_000;
const PRIORITY = 'Microsoft.VSTS.Common.Priority';
const REPRO_STEPS = 'Microsoft.VSTS.TCM.ReproSteps';
const RESOLVED_REASON = 'Microsoft.VSTS.Common.ResolvedReason';
/** The categories of state that each move may end in, best first. */
const CATEGORIES = { open: ['Proposed', 'InProgress'], closed: ['Completed'], declined: ['Removed', 'Completed'] };

const Made = z.object({ id: z.int() });
const Item = Made.extend({
  fields: z.object({
    'System.State': z.string(),
    'System.WorkItemType': z.string(),
    'System.Reason': z.string().optional(),
    [RESOLVED_REASON]: z.string().optional(),
  }),
});
type Item = z.infer<typeof Item>;

const remoteOf = (connection: Connection, { id }: { id: number }): RemoteTicket => ({
  remoteId: String(id),
  key: `#${id}`,
  link: `${String(connection.settings.site)}/${projectPath(connection)}/_workitems/edit/${id}`,
});
const patchOf = (fields: Record<string, unknown>): object[] =>
  Object.entries(fields).map(([name, value]) => ({ op: 'add', path: `/fields/${name}`, value }));
const categoryOf = ({ states }: ItemType, { fields }: Item): string =>
  states.find(({ name }) => name === fields['System.State'])?.category ?? 'InProgress';

function stateOf(connection: Connection, type: ItemType, item: Item): LiveState {
  const category = categoryOf(type, item);
  if (CATEGORIES.open.includes(category)) return 'open';
  const { 'System.State': state, 'System.Reason': reason, [RESOLVED_REASON]: resolved } = item.fields;
  return category === 'Removed' || meansNoFix(connection, state, reason, resolved) ? 'declined' : 'closed';
}

async function htmlOf(text: Prose): Promise<string> {
  const [{ toHast }, { toHtml }] = await Promise.all([import('mdast-util-to-hast'), import('hast-util-to-html')]);
  const footer = paragraph({ type: 'inlineCode', value: text.marker });
  return text.fit(TEXT_LIMIT, (tree) => toHtml(toHast({ ...tree, children: [...tree.children, footer] })));
}

/** A bug's form shows its repro steps, and no description. */
const textFieldOf = ({ fields }: ItemType): string =>
  fields.some(({ referenceName }) => referenceName === REPRO_STEPS) ? REPRO_STEPS : 'System.Description';
export const filledIn = (type: ItemType): string[] => [textFieldOf(type), PRIORITY];

async function contentOf(connection: Connection, type: ItemType, text: TicketText): Promise<Record<string, unknown>> {
  const hasPriority = type.fields.some(({ referenceName }) => referenceName === PRIORITY);
  return {
    'System.Title': shorten(oneLine(text.title), TITLE_LIMIT),
    [textFieldOf(type)]: await htmlOf(text),
    ...(hasPriority && { [PRIORITY]: Number(priorityFor(connection, text.severity)) }),
  };
}

/** Its type may have been changed since it was made. */
async function readItem(connection: Connection, id: string): Promise<{ item: Item; type: ItemType }> {
  const item = jsonOf(await callBoards(connection, `workitems/${id}`), Item);
  return { item, type: await readType(connection, item.fields['System.WorkItemType']) };
}

export const workItems: Tracker = {
  pollMs: 2 * MINUTE_MS,
  lagMs: 5 * MINUTE_MS,

  async create(connection, text, beforeSending) {
    await requirePrivate(connection);
    const type = await readType(connection);
    const further = furtherOn(connection, type, filledIn(type));
    const tags = [further['System.Tags'] ?? [], text.marker].flat().join('; ');
    const body = patchOf({ ...further, ...(await contentOf(connection, type, text)), 'System.Tags': tags });
    await beforeSending();
    return remoteOf(
      connection,
      jsonOf(await callBoards(connection, `workitems/$${encodeURIComponent(type.name)}`, { body }), Made),
    );
  },

  async find(connection, marker) {
    const query = `SELECT [System.Id] FROM WorkItems WHERE [System.TeamProject] = @project AND [System.Tags] CONTAINS '${marker}' ORDER BY [System.Id]`;
    const found = jsonOf(
      await callBoards(connection, 'wiql', { body: { query } }),
      z.object({ workItems: z.array(Made) }),
    );
    return found.workItems.map((item) => remoteOf(connection, item));
  },

  async update(connection, id, text) {
    await requirePrivate(connection);
    const body = patchOf(await contentOf(connection, (await readItem(connection, id)).type, text));
    await callBoards(connection, `workitems/${id}`, { method: 'PATCH', body });
  },

  async comment(connection, id, text, isRepeat) {
    await requirePrivate(connection);
    const path = `workItems/${id}/comments`;
    if (isRepeat && (await callBoards(connection, `${path}?order=desc&$top=200`)).text.includes(text.marker)) return;
    await callBoards(connection, path, { body: { text: await htmlOf(text) } });
  },

  async move(connection, id, state) {
    const { item, type } = await readItem(connection, id);
    if ([...CATEGORIES[state], ...(state === 'closed' ? ['Removed'] : [])].includes(categoryOf(type, item))) return;
    // A process of the company's own may not allow every move.
    const ways = type.transitions?.[item.fields['System.State']];
    const reachable = type.states.filter(({ name }) => ways?.some(({ to }) => to === name) ?? true);
    const [target] = CATEGORIES[state].flatMap((wanted) => reachable.filter(({ category }) => category === wanted));
    if (!target)
      throw new ServiceProblem(
        'refused',
        t('A {type} has no state to move #{id} to. Move it by hand.', { type: type.name, id }),
      );
    await callBoards(connection, `workitems/${id}`, {
      method: 'PATCH',
      body: patchOf({ 'System.State': target.name }),
    });
  },

  async poll(connection, ids) {
    const states = new Map<string, RemoteState>(ids.map((id) => [id, 'gone']));
    const types = new Map<string, ItemType>();
    for (const some of hundreds(ids)) {
      const answer = await callBoards(connection, 'workitemsbatch', {
        body: { ids: some.map(Number), errorPolicy: 'omit' },
      });
      for (const item of jsonOf(answer, z.object({ value: z.array(Item.nullable()) })).value) {
        if (!item) continue;
        const name = item.fields['System.WorkItemType'];
        const type = types.get(name) ?? (await readType(connection, name));
        types.set(name, type);
        states.set(String(item.id), stateOf(connection, type, item));
      }
    }
    return { states, cursor: {} };
  },
};
