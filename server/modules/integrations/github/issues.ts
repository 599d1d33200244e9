import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { HOUR_MS, MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { jsonOf, oneLine, ServiceProblem, shorten } from '../calls';
import type { Connection, LiveState, Prose, RemoteTicket, TicketText, Tracker } from '../kind';
import { allPages, callGithub } from './api';

const TITLE_LIMIT = 256;
const BODY_LIMIT = 65_536;
export const WRITE_GAP_MS = 1000;
const ASKED_EACH_POLL = 3;
const SEVERITY_LABEL = 'severity: ';

const Comment = z.object({ body: z.string().nullish() });
const Issue = Comment.extend({
  number: z.int(),
  html_url: z.url({ protocol: /^https?$/ }),
  state: z.enum(['open', 'closed']),
  state_reason: z.string().nullish(),
  repository_url: z.string(),
  updated_at: z.string(),
  labels: z.array(z.object({ name: z.string() })),
  pull_request: z.unknown().optional(),
});
type Issue = z.infer<typeof Issue>;

const remoteOf = ({ number, html_url }: Issue): RemoteTicket => ({
  remoteId: String(number),
  key: `#${number}`,
  link: html_url,
});
const stateOf = ({ state, state_reason }: Issue): LiveState =>
  state === 'closed' && ['not_planned', 'duplicate'].includes(state_reason ?? '') ? 'declined' : state;
const MOVES = {
  open: { state: 'open', state_reason: 'reopened' },
  closed: { state: 'closed', state_reason: 'completed' },
  declined: { state: 'closed', state_reason: 'not_planned' },
};
const hidden = (marker: string): string => `<!-- ${marker} -->`;
// The two clocks may differ.
const listSince = (instant: string): string => `${addMilliseconds(instant, -HOUR_MS).slice(0, 19)}Z`;
const listPath = (since: string): string => `/issues?state=all&sort=updated&per_page=100&since=${since}`;

/** Asked before every text is sent, since a repository can be made public at any time. */
export async function requireFitRepository(connection: Connection, address = ''): Promise<void> {
  const Repository = z.object({
    full_name: z.string(),
    private: z.boolean(),
    has_issues: z.boolean(),
    archived: z.boolean().optional(),
  });
  const repository = jsonOf(await callGithub(connection, address), Repository);
  const name = repository.full_name;
  if (!repository.private && connection.settings.allowPublic !== true) {
    const advice = t('Make it private, or confirm in the settings that findings may be public.');
    throw new ServiceProblem(
      'setup',
      t('{name} is public, so anyone could read the findings. {advice}', { name, advice }),
    );
  }
  if (!repository.has_issues || repository.archived)
    throw new ServiceProblem(
      'setup',
      t('{name} takes no issues. Switch them on in its settings, and unarchive it if need be.', { name }),
    );
}

const readIssue = async (connection: Connection, number: string): Promise<Issue> =>
  jsonOf(await callGithub(connection, `/issues/${number}`), Issue);

/** The issue may have been transferred, so it is its own repository that must be fit. */
async function issueToWriteOn(connection: Connection, number: string): Promise<Issue> {
  const issue = await readIssue(connection, number);
  await requireFitRepository(connection, issue.repository_url);
  return issue;
}

type Polled = Awaited<ReturnType<Tracker['poll']>>;

async function changesSince(connection: Connection, cursor: Polled['cursor']): Promise<Polled> {
  const since = cursor.since ?? listSince(connection.createdAt);
  const headers: Record<string, string> = cursor.etag ? { 'if-none-match': cursor.etag } : {};
  const first = await callGithub(connection, listPath(since), { headers });
  if (first.status === 304) return { states: new Map(), cursor };
  const listed = await allPages(connection, first, Issue);
  const newest = listed.reduce((latest, { updated_at }) => (updated_at > latest ? updated_at : latest), since);
  return {
    // Newest first, so of an issue that is on two pages the first row counts.
    states: new Map(
      listed.toReversed().flatMap((each) => (each.pull_request ? [] : [[String(each.number), stateOf(each)]])),
    ),
    cursor: { since: newest, etag: (newest === since && first.headers.get('etag')) || '' },
  };
}

async function bodyOf(text: Prose): Promise<string> {
  const { toGithubMarkdown } = await import('../markdown');
  return text.fit(BODY_LIMIT, (tree) => `${hidden(text.marker)}\n\n${toGithubMarkdown(tree)}`);
}

async function contentOf(text: TicketText, labels: string[]): Promise<object> {
  const { quietTitle } = await import('../markdown');
  return {
    title: shorten(quietTitle(oneLine(text.title)), TITLE_LIMIT),
    body: await bodyOf(text),
    labels: [...labels.filter((label) => label && !label.startsWith(SEVERITY_LABEL)), SEVERITY_LABEL + text.severity],
  };
}

export const issues: Tracker = {
  pollMs: MINUTE_MS,
  lagMs: 2 * MINUTE_MS,

  async create(connection, text, beforeSending) {
    await requireFitRepository(connection);
    const body = await contentOf(text, String(connection.settings.labels ?? '').split(/\s*,\s*/));
    await beforeSending();
    return remoteOf(jsonOf(await callGithub(connection, '/issues', { body }), Issue));
  },

  async find(connection, marker, since) {
    const listed = await allPages(connection, await callGithub(connection, listPath(listSince(since))), Issue);
    const marked = listed.filter(({ body, pull_request }) => !pull_request && body?.startsWith(hidden(marker)));
    return marked.toSorted((a, b) => a.number - b.number).map(remoteOf);
  },

  async update(connection, number, text) {
    // An update replaces every label, so those that people added are sent back.
    const { labels } = await issueToWriteOn(connection, number);
    const body = await contentOf(
      text,
      labels.map(({ name }) => name),
    );
    await callGithub(connection, `/issues/${number}`, { method: 'PATCH', body });
  },

  async comment(connection, number, text, isRepeat) {
    await issueToWriteOn(connection, number);
    const path = `/issues/${number}/comments`;
    const earlier = isRepeat
      ? await allPages(connection, await callGithub(connection, `${path}?per_page=100`), Comment)
      : [];
    if (earlier.some(({ body }) => body?.startsWith(hidden(text.marker)))) return;
    await callGithub(connection, path, { body: { body: await bodyOf(text) } });
  },

  async move(connection, number, state) {
    if ((await readIssue(connection, number)).state === MOVES[state].state) return;
    await sleep(WRITE_GAP_MS);
    await callGithub(connection, `/issues/${number}`, { method: 'PATCH', body: MOVES[state] });
  },

  async poll(connection, numbers, cursor) {
    const { states, cursor: next } = await changesSince(connection, cursor);
    // The list says nothing of an issue that was deleted or transferred, so each is also asked for in its turn.
    const waiting = numbers.map(Number).filter((number) => number > Number(cursor.asked ?? 0));
    const asked = waiting.toSorted((a, b) => a - b).slice(0, ASKED_EACH_POLL);
    for (const number of asked.map(String))
      states.set(
        number,
        await readIssue(connection, number).then(stateOf, (error: unknown) => {
          if (error instanceof ServiceProblem && error.trouble === 'gone') return 'gone' as const;
          throw error;
        }),
      );
    return { states, cursor: { ...next, asked: String(waiting.length > asked.length ? asked.at(-1) : 0) } };
  },
};
