import { createHash } from 'node:crypto';
import { departuresFromGithub } from './descriptions';
import { consented, standIn, type Call, type Reply } from './stand-in';

const tooLong = ({ title = '', body = '' }): Reply | false =>
  (title.length > 256 || body.length > 65_536) && [422, { message: 'Validation Failed' }];

const filled = (names: string, value: unknown, ending = '') =>
  Object.fromEntries(names.split(' ').map((name) => [name + ending, value]));
const LINK = 'https://github.example/';
const IDS = { id: 1, node_id: 'N', url: LINK, html_url: LINK };
const TIMES = filled('created updated', '2026-01-01T00:00:00Z', '_at');
const USER = {
  ...{ ...IDS, login: 'bot', gravatar_id: '', site_admin: false, type: 'User' },
  ...filled(
    'avatar events followers following gists organizations received_events repos starred subscriptions',
    LINK,
    '_url',
  ),
};
const REPOSITORY = {
  ...{ ...IDS, ...TIMES, name: 'shop', owner: USER, default_branch: 'main', pushed_at: TIMES.created_at },
  ...filled(
    'archive assignees blobs branches collaborators comments commits compare contents contributors',
    LINK,
    '_url',
  ),
  ...filled(
    'deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events',
    LINK,
    '_url',
  ),
  ...filled(
    'issues keys labels languages merges milestones notifications pulls releases stargazers statuses',
    LINK,
    '_url',
  ),
  ...filled('subscribers subscription tags teams trees clone git ssh svn', LINK, '_url'),
  ...filled('fork has_projects has_wiki has_pages has_discussions archived disabled', false),
  ...filled('description homepage language mirror_url license', null),
  ...filled('forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count', 0),
  ...filled('network_count subscribers_count', 0),
};
const PULL = filled('diff_url html_url patch_url url', LINK);

/** GitHub's issues API and OAuth server, for one repository, acme/shop. Its pages hold two rows. */
export async function githubStandIn(now = Date.now) {
  const stamp = () => `${new Date(now()).toISOString().slice(0, 19)}Z`;
  const github = {
    token: 'github-token',
    isPrivate: true,
    unchangedPolls: 0,
    isVersionRetired: false,
    /** With `expires`, a token lasts eight hours, and a refresh token works once. */
    grant: { expires: false, serial: 0, expiresAt: Infinity },
    issues: [] as any[],
    add(values: object) {
      const number = github.issues.length + 1;
      github.issues.push({
        number,
        html_url: `https://github.example/acme/shop/issues/${number}`,
        state: 'open',
        labels: [],
        comments: [],
        body: null,
      });
      return github.change(number, values);
    },
    change(number: number, { labels, ...values }: any) {
      const named = labels && { labels: labels.map((name: string) => ({ name })) };
      return Object.assign(github.issues[number - 1], values, named, { updated_at: stamp() });
    },
  };

  const shown = ({ url }: Call, issue: any) => ({
    ...{
      ...IDS,
      ...TIMES,
      ...filled('comments events labels', LINK, '_url'),
      ...filled('assignee closed_at milestone', null),
    },
    ...{
      locked: false,
      user: USER,
      ...issue,
      comments: issue.comments.length,
      pull_request: issue.pull_request && PULL,
    },
    repository_url: `${url.origin}/repos/acme/${issue.isTransferred ? 'other' : 'shop'}`,
  });
  const shownComment = (comment: object) => ({ ...IDS, ...TIMES, issue_url: LINK, user: USER, ...comment });

  function grantTokens({ client_secret, code, refresh_token }: any) {
    const { grant } = github;
    if (client_secret !== 'app-secret' || (code !== 'the-code' && refresh_token !== `refresh-${grant.serial}`))
      return { error: code ? 'bad_verification_code' : 'bad_refresh_token' };
    if (!grant.expires) return { access_token: github.token };
    Object.assign(grant, { serial: grant.serial + 1, expiresAt: now() + 28_800_000 });
    github.token = `access-${grant.serial}`;
    return { access_token: github.token, expires_in: 28_800, refresh_token: `refresh-${grant.serial}` };
  }

  function pageOf({ url, headers }: Call, rows: unknown[]): Reply {
    const page = Number(url.searchParams.get('page') ?? 1);
    const part = rows.slice(page * 2 - 2, page * 2);
    const etag = `"${createHash('sha1').update(JSON.stringify(part)).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return [304, void (github.unchangedPolls += 1)];
    const next = new URL(url);
    next.searchParams.set('page', String(page + 1));
    return [200, part, { etag, ...(rows.length > page * 2 && { link: `<${next}>; rel="next"` }) }];
  }

  function answer(call: Call): Reply {
    const { line, url, headers, body } = call;
    if (line === 'GET /login/oauth/authorize') return consented(url);
    if (line === 'POST /login/oauth/access_token') return [200, grantTokens(body)];
    if (github.isVersionRetired) return [410, { message: 'Unsupported API version' }];
    if (!headers['user-agent']) return [403, 'Please make sure your request has a User-Agent header'];
    if (headers.authorization !== `Bearer ${github.token}` || now() > github.grant.expiresAt)
      return [401, { message: 'Bad credentials' }];
    if (line.includes('/repos/acme/old-name')) return [301, {}, { location: url.href.replace('old-name', 'shop') }];
    const route = line.replace(/\/repos\/acme\/(shop|other)/, '');
    const full_name = /acme\/\w+/.exec(line)?.[0];
    if (route === 'GET ')
      return [
        200,
        { ...REPOSITORY, full_name, private: github.isPrivate && full_name === 'acme/shop', has_issues: true },
      ];
    if (route === 'POST /issues') return tooLong(body) || [201, shown(call, github.add(body))];
    if (route === 'GET /issues') {
      const { state = 'open', since = '' } = Object.fromEntries(url.searchParams);
      const listed = github.issues.filter(
        (each) =>
          !each.isDeleted && !each.isTransferred && ['all', each.state].includes(state) && each.updated_at >= since,
      );
      return pageOf(
        call,
        listed
          .toReversed()
          .toSorted((a, b) => b.updated_at.localeCompare(a.updated_at))
          .map((issue) => shown(call, issue)),
      );
    }
    const [, method, number, comments] = /^(\w+) \/issues\/(\d+)(\/comments)?$/.exec(route) ?? [];
    const issue = github.issues[Number(number) - 1];
    if (!issue) return [404, { message: 'Not Found' }];
    if (issue.isDeleted) return [410, { message: 'This issue was deleted' }];
    if (issue.isTransferred && full_name === 'acme/shop')
      return [301, {}, { location: url.href.replace('/shop', '/other') }];
    if (method === 'GET') return comments ? pageOf(call, issue.comments.map(shownComment)) : [200, shown(call, issue)];
    if (tooLong(body)) return tooLong(body) as Reply;
    github.change(issue.number, comments ? { comments: [...issue.comments, body] } : body);
    return comments ? [201, shownComment(body)] : [200, shown(call, issue)];
  }

  const server = await standIn(answer, departuresFromGithub);
  return Object.assign(github, server, {
    settings: { apiUrl: server.url, repository: 'acme/shop', token: github.token },
  });
}
