import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { SEVERITIES } from '@contract/severity';
import { jsonOf, oneLine, ServiceProblem, shorten } from '../calls';
import type { Connection, Prose, RemoteState, RemoteTicket, TicketText, Tracker } from '../kind';
import { toAdf, type Adf } from './adf';
import { callJira } from './api';
import { readScreen, ScreenField, type Screen } from './screen';

const SUMMARY_LIMIT = 255;
const TEXT_LIMIT = 32_767;
const FETCH_LIMIT = 100;

const Issue = z.object({ id: z.string().regex(/^\d+$/), key: z.string() });
const Status = z.object({ statusCategory: z.object({ key: z.string() }) });
const WithStatus = Issue.extend({ fields: z.object({ status: Status }) });
const Transition = z.object({ id: z.string(), to: Status, fields: z.record(z.string(), ScreenField).default({}) });

// A status's name is the customer's own; its category is Jira's.
const stateOf = (status: z.infer<typeof Status>): RemoteState =>
  status.statusCategory.key === 'done' ? 'closed' : 'open';
const documentOf = (text: Prose): Adf => text.fit(TEXT_LIMIT, (tree) => toAdf(tree, text.marker));
const remoteOf = ({ settings }: Connection, { id, key }: z.infer<typeof Issue>): RemoteTicket => ({
  remoteId: id,
  key,
  link: `${String(settings.site)}/browse/${encodeURIComponent(key)}`,
});

/** Jira's priority for each severity, worst first. One that the project lacks is undefined. */
export function prioritiesOn({ settings }: Connection, { fields }: Screen): ({ id?: string } | undefined)[] {
  const offered = fields.get('priority')?.allowedValues ?? [];
  return String(settings.priorities)
    .split(/\s*,\s*/)
    .map((wanted) => offered.find(({ name }) => name?.toLowerCase() === wanted.toLowerCase()));
}

function contentOf(connection: Connection, screen: Screen, text: TicketText): object {
  // The marker must be searchable: as a label, or failing that as a word of the summary.
  const suffix = screen.fields.has('labels') ? '' : ` ${text.marker}`;
  const priority = prioritiesOn(connection, screen)[SEVERITIES.indexOf(text.severity)];
  return {
    summary: shorten(oneLine(text.title), SUMMARY_LIMIT - suffix.length) + suffix,
    description: documentOf(text),
    ...(priority && { priority: { id: priority.id } }),
  };
}

export const issues: Tracker = {
  // An OAuth app may read 65,000 issues an hour, over all its sites.
  pollMs: 5 * MINUTE_MS,
  lagMs: 15 * MINUTE_MS,

  async create(connection, text, beforeSending) {
    const screen = await readScreen(connection);
    const ownLabels = Array.isArray(screen.further.labels) ? (screen.further.labels as unknown[]) : [];
    const fields = {
      ...screen.further,
      ...contentOf(connection, screen, text),
      ...(screen.fields.has('labels') && { labels: [...ownLabels, text.marker] }),
      project: { key: connection.settings.project },
      issuetype: { id: screen.issueTypeId },
    };
    await beforeSending();
    return remoteOf(connection, jsonOf(await callJira(connection, 'issue', { body: { fields } }), Issue));
  },

  async find(connection, marker) {
    const Page = z.object({ issues: z.array(Issue), nextPageToken: z.string().nullish() });
    const jql = `labels = "${marker}" OR summary ~ "${marker}" ORDER BY created ASC`;
    const found: RemoteTicket[] = [];
    let nextPageToken: string | undefined;
    for (let pages = 0; pages === 0 || nextPageToken; pages += 1) {
      if (pages === 100) throw new ServiceProblem('outage', 'Jira’s search did not come to an end. It is tried again.');
      const page = jsonOf(
        await callJira(connection, 'search/jql', { body: { jql, fields: ['key'], nextPageToken } }),
        Page,
      );
      found.push(...page.issues.map((issue) => remoteOf(connection, issue)));
      nextPageToken = page.nextPageToken ?? undefined;
    }
    // Nothing is also what a stranger finds.
    if (found.length === 0) await callJira(connection, 'myself');
    return found;
  },

  async update(connection, id, text) {
    const fields = contentOf(connection, await readScreen(connection), text);
    await callJira(connection, `issue/${id}`, { method: 'PUT', body: { fields } });
  },

  async comment(connection, id, text, isRepeat) {
    const newest = isRepeat && (await callJira(connection, `issue/${id}/comment?orderBy=-created&maxResults=100`));
    if (newest && newest.text.includes(text.marker)) return;
    await callJira(connection, `issue/${id}/comment`, { body: { body: documentOf(text) } });
  },

  async move(connection, id, state) {
    const { key, fields } = jsonOf(await callJira(connection, `issue/${id}?fields=status`), WithStatus);
    if (stateOf(fields.status) === state) return;
    const offered = await callJira(connection, `issue/${id}/transitions?expand=transitions.fields`);
    const [transition] = jsonOf(offered, z.object({ transitions: z.array(Transition) }))
      .transitions.filter(({ to }) => stateOf(to) === state)
      .filter((each) =>
        Object.values(each.fields).every(({ required, hasDefaultValue }) => !required || hasDefaultValue),
      )
      .toSorted((a, b) => Number(b.to.statusCategory.key === 'new') - Number(a.to.statusCategory.key === 'new'));
    if (!transition) {
      const advice = 'Move it by hand, or give this account a transition that asks for no fields, then retry.';
      throw new ServiceProblem(
        'refused',
        `Jira offers no way to ${state === 'open' ? 'reopen' : 'close'} ${key}. ${advice}`,
      );
    }
    await callJira(connection, `issue/${id}/transitions`, { body: { transition: { id: transition.id } } });
  },

  async poll(connection, ids) {
    const states = new Map<string, RemoteState>();
    for (let start = 0; start < ids.length; start += FETCH_LIMIT) {
      const body = { issueIdsOrKeys: ids.slice(start, start + FETCH_LIMIT), fields: ['status'] };
      const answer = await callJira(connection, 'issue/bulkfetch', { body });
      const page = jsonOf(
        answer,
        z.object({ issues: z.array(WithStatus), issueErrors: z.array(Issue.pick({ id: true })).default([]) }),
      );
      for (const id of body.issueIdsOrKeys)
        if (!page.issueErrors.some((error) => error.id === id)) states.set(id, 'gone');
      for (const { id, fields } of page.issues) states.set(id, stateOf(fields.status));
    }
    // A ticket that is missing counts as deleted only if the account still works and still sees the project.
    if ([...states.values()].includes('gone')) await callJira(connection, 'myself').then(() => readScreen(connection));
    return { states, cursor: {} };
  },
};
