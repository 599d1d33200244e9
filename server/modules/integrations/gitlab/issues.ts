import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { SEVERITIES } from '@contract/severity';
import {
  callService,
  hundreds,
  jsonOf,
  linkedPages,
  oneLine,
  ServiceProblem,
  shorten,
  ticketGone,
  tryJson,
  wrongCredentials,
  type Answer,
  type Request,
} from '../calls';
import type { Connection, Prose, RemoteState, RemoteTicket, TicketText, Tracker } from '../kind';
import { commaList, furtherValues, meansNoFix, priorityFor } from '../mapping';

const TITLE_LIMIT = 255;
const TEXT_LIMIT = 200_000;

const Issue = z.object({
  iid: z.int(),
  web_url: z.url({ protocol: /^https?$/ }),
  state: z.string(),
  description: z.string().nullish(),
  confidential: z.boolean(),
  labels: z.array(z.string()),
  moved_to_id: z.int().nullish(),
  _links: z.object({ closed_as_duplicate_of: z.string().nullish() }).optional(),
});
type Issue = z.infer<typeof Issue>;

/** `path` is below the project. */
export async function callGitlab(connection: Connection, path: string, request: Request = {}): Promise<Answer> {
  const { runtime, settings, secrets } = connection;
  const project = String(settings.project);
  const url = `${String(settings.site)}/api/v4/projects/${encodeURIComponent(project)}${path}`;
  const answer = await callService(runtime, 'GitLab', url, {
    ...request,
    headers: { authorization: `Bearer ${secrets.token}` },
  });
  const { ok, status } = answer;
  if (ok) return answer;
  const { message, error } = tryJson(answer, z.record(z.string(), z.unknown())) ?? {};
  const said = shorten(JSON.stringify(message ?? error ?? status), 300);
  if (status === 401) throw wrongCredentials('GitLab');
  if (status === 404 && /^\/issues\/\d/.test(path))
    throw await callGitlab(connection, '').then(() => ticketGone('GitLab'));
  if (status === 409)
    throw new ServiceProblem('later', t('GitLab met another change to this issue. It is tried again.'));
  if ([400, 413, 422].includes(status))
    throw new ServiceProblem(
      'refused',
      t('GitLab refused this: {said}. Check the labels and “Further fields”, then retry.', { said }),
    );
  throw new ServiceProblem(
    'setup',
    t(
      'GitLab refused ({said}). Check the address and the path {project}, and give the token the api scope and the Reporter role.',
      { said, project },
    ),
  );
}

/** Only the query of the next page's link is taken, so the token goes to no other host. */
const listAll = async <Row extends z.ZodType>(connection: Connection, path: string, query: string, row: Row) =>
  linkedPages(await callGitlab(connection, `${path}?per_page=100&${query}`), row, (next) =>
    callGitlab(connection, path + new URL(next).search),
  );

const remoteOf = ({ iid, web_url }: Issue): RemoteTicket => ({ remoteId: String(iid), key: `#${iid}`, link: web_url });
const hidden = (marker: string): string => `<!-- ${marker} -->`;

/** GitLab closes an issue that is moved to another project, which is no fix. */
function stateOf(connection: Connection, { state, labels, moved_to_id, _links }: Issue): RemoteState {
  if (state !== 'closed') return 'open';
  if (moved_to_id) return 'gone';
  const names = labels.map((label) => label.split('::').at(-1));
  return _links?.closed_as_duplicate_of || meansNoFix(connection, ...names) ? 'declined' : 'closed';
}

async function readIssue(connection: Connection, iid: string): Promise<Issue> {
  const issue = jsonOf(await callGitlab(connection, `/issues/${iid}`), Issue);
  if (stateOf(connection, issue) === 'gone') throw ticketGone('GitLab');
  return issue;
}

async function requireUnseen(connection: Connection, iid: string): Promise<void> {
  if ((await readIssue(connection, iid)).confidential) return;
  if (jsonOf(await callGitlab(connection, ''), z.object({ visibility: z.string() })).visibility !== 'private')
    throw new ServiceProblem(
      'refused',
      t('#{iid} is no longer confidential, and its project is not private. Make it confidential, then retry.', { iid }),
    );
}

async function bodyOf(text: Prose): Promise<string> {
  const { toGitlabMarkdown } = await import('../markdown');
  return text.fit(TEXT_LIMIT, (tree) => `${hidden(text.marker)}\n\n${toGitlabMarkdown(tree)}`);
}

async function contentOf(text: TicketText): Promise<object> {
  const { quietTitle } = await import('../markdown');
  return { title: shorten(quietTitle(oneLine(text.title)), TITLE_LIMIT), description: await bodyOf(text) };
}

export const issues: Tracker = {
  pollMs: MINUTE_MS,
  lagMs: 2 * MINUTE_MS,

  async create(connection, text, beforeSending) {
    const labels = [...commaList(connection.settings.labels), priorityFor(connection, text.severity)].join();
    const body = { ...furtherValues(connection), ...(await contentOf(text)), labels, confidential: true };
    await beforeSending();
    return remoteOf(jsonOf(await callGitlab(connection, '/issues', { body }), Issue));
  },

  async find(connection, marker) {
    const listed = await listAll(connection, '/issues', `search=${marker}&in=description&sort=asc`, Issue);
    return listed.filter(({ description }) => description?.startsWith(hidden(marker))).map(remoteOf);
  },

  async update(connection, iid, text) {
    await requireUnseen(connection, iid);
    const label = priorityFor(connection, text.severity);
    const others = SEVERITIES.map((severity) => priorityFor(connection, severity)).filter((each) => each !== label);
    const body = { ...(await contentOf(text)), add_labels: label, remove_labels: others.join() };
    await callGitlab(connection, `/issues/${iid}`, { method: 'PUT', body });
  },

  async comment(connection, iid, text, isRepeat) {
    await requireUnseen(connection, iid);
    const path = `/issues/${iid}/notes`;
    const earlier = isRepeat ? await listAll(connection, path, 'sort=desc', z.object({ body: z.string() })) : [];
    if (earlier.some(({ body }) => body.startsWith(hidden(text.marker)))) return;
    await callGitlab(connection, path, { body: { body: await bodyOf(text) } });
  },

  async move(connection, iid, state) {
    if (((await readIssue(connection, iid)).state === 'closed') !== (state === 'open')) return;
    const body = { state_event: state === 'open' ? 'reopen' : 'close' };
    await callGitlab(connection, `/issues/${iid}`, { method: 'PUT', body });
  },

  async poll(connection, iids) {
    const states = new Map<string, RemoteState>(iids.map((iid) => [iid, 'gone']));
    for (const some of hundreds(iids))
      for (const issue of await listAll(connection, '/issues', some.map((iid) => `iids[]=${iid}`).join('&'), Issue))
        states.set(String(issue.iid), stateOf(connection, issue));
    return { states, cursor: {} };
  },
};
