import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Severity } from '@contract/severity';
import { hundreds, jsonOf, oneLine, ServiceProblem, shorten } from '../calls';
import type { Connection, Prose, RemoteState, RemoteTicket, TicketText, Tracker } from '../kind';
import { priorityFor, sameName } from '../mapping';
import { toAdf, type Adf } from './adf';
import { callJira, isDataCenter } from './api';
import { readScreen, type Screen } from './screen';
import { toWiki } from './wiki';
import { Issue, move, STATE_FIELDS, stateOf, WithState } from './workflow';

const SUMMARY_LIMIT = 255;
const TEXT_LIMIT = 32_767;

const documentOf = (connection: Connection, text: Prose): Adf | string =>
  text.fit(TEXT_LIMIT, (tree) => (isDataCenter(connection) ? toWiki : toAdf)(tree, text.marker));
const remoteOf = ({ settings }: Connection, { id, key }: z.infer<typeof Issue>): RemoteTicket => ({
  remoteId: id,
  key,
  link: `${String(settings.site)}/browse/${encodeURIComponent(key)}`,
});

/** Undefined if the project lacks the priority that the settings give to this severity. */
export const priorityOn = (connection: Connection, { fields }: Screen, severity: Severity): unknown =>
  fields.get('priority')?.allowedValues.find(({ name }) => sameName(name, priorityFor(connection, severity)))?.sent;

/** Data Center's search, which must not fail for an id that is gone. */
async function searchAll<Row extends z.ZodType>(
  connection: Connection,
  jql: string,
  row: Row,
): Promise<z.output<Row>[]> {
  const Page = z.object({ total: z.int().max(1000), issues: z.array(row) });
  for (const rows: z.output<Row>[] = []; ;) {
    const body = { jql, fields: STATE_FIELDS, startAt: rows.length, maxResults: 100, validateQuery: false };
    const page = jsonOf(await callJira(connection, 'search', { body }), Page);
    rows.push(...page.issues);
    if (page.issues.length === 0 || rows.length >= page.total) return rows;
  }
}

async function searchCloud(connection: Connection, jql: string): Promise<z.infer<typeof Issue>[]> {
  const Page = z.object({ issues: z.array(Issue), nextPageToken: z.string().nullish() });
  const found: z.infer<typeof Issue>[] = [];
  let nextPageToken: string | undefined;
  for (let pages = 0; pages === 0 || nextPageToken; pages += 1) {
    if (pages === 100)
      throw new ServiceProblem('outage', t('Jira’s search did not come to an end. It is tried again.'));
    const page = jsonOf(
      await callJira(connection, 'search/jql', { body: { jql, fields: ['key'], nextPageToken } }),
      Page,
    );
    found.push(...page.issues);
    nextPageToken = page.nextPageToken ?? undefined;
  }
  return found;
}

const Fetched = z.object({ issues: z.array(WithState), issueErrors: z.array(Issue.pick({ id: true })).default([]) });

async function fetchStates(connection: Connection, ids: string[]): Promise<z.infer<typeof Fetched>> {
  if (isDataCenter(connection))
    return { issues: await searchAll(connection, `id in (${ids.join()}) ORDER BY id`, WithState), issueErrors: [] };
  return jsonOf(
    await callJira(connection, 'issue/bulkfetch', { body: { issueIdsOrKeys: ids, fields: STATE_FIELDS } }),
    Fetched,
  );
}

function contentOf(connection: Connection, screen: Screen, text: TicketText): object {
  // The marker must be searchable: as a label, or failing that as a word of the summary.
  const suffix = screen.fields.has('labels') ? '' : ` ${text.marker}`;
  const priority = priorityOn(connection, screen, text.severity);
  return {
    summary: shorten(oneLine(text.title), SUMMARY_LIMIT - suffix.length) + suffix,
    description: documentOf(connection, text),
    priority,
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
    const jql = `labels = "${marker}" OR summary ~ "${marker}" ORDER BY created ASC`;
    const found = await (isDataCenter(connection) ? searchAll(connection, jql, Issue) : searchCloud(connection, jql));
    // Nothing is also what a stranger finds.
    if (found.length === 0) await callJira(connection, 'myself');
    return found.map((issue) => remoteOf(connection, issue));
  },

  async update(connection, id, text) {
    const fields = contentOf(connection, await readScreen(connection), text);
    await callJira(connection, `issue/${id}`, { method: 'PUT', body: { fields } });
  },

  async comment(connection, id, text, isRepeat) {
    const newest = isRepeat && (await callJira(connection, `issue/${id}/comment?orderBy=-created&maxResults=100`));
    if (newest && newest.text.includes(text.marker)) return;
    await callJira(connection, `issue/${id}/comment`, { body: { body: documentOf(connection, text) } });
  },

  move,

  async poll(connection, ids) {
    const states = new Map<string, RemoteState>();
    for (const some of hundreds(ids)) {
      const { issues: found, issueErrors } = await fetchStates(connection, some);
      for (const id of some) if (!issueErrors.some((error) => error.id === id)) states.set(id, 'gone');
      for (const issue of found) states.set(issue.id, stateOf(connection, issue));
    }
    // A ticket that is missing counts as deleted only if the account still works and still sees the project.
    if ([...states.values()].includes('gone')) await callJira(connection, 'myself').then(() => readScreen(connection));
    return { states, cursor: {} };
  },
};
