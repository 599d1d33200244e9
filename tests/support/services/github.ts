import { createHash } from 'node:crypto';
import { consented, standIn, type Call, type Reply } from './stand-in';

const tooLong = ({ title = '', body = '' }): Reply | false =>
  (title.length > 256 || body.length > 65_536) && [422, { message: 'Validation Failed' }];

/** GitHub's issues API and OAuth server, for one repository, acme/shop. Its pages hold two rows. */
export async function githubStandIn(now = Date.now) {
  const stamp = () => `${new Date(now()).toISOString().slice(0, 19)}Z`;
  const github = {
    token: 'github-token',
    isPrivate: true,
    unchangedPolls: 0,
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

  function pageOf({ url, headers }: Call, rows: unknown[]): Reply {
    const page = Number(url.searchParams.get('page') ?? 1);
    const shown = rows.slice(page * 2 - 2, page * 2);
    const etag = `"${createHash('sha1').update(JSON.stringify(shown)).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return [304, void (github.unchangedPolls += 1)];
    const next = new URL(url);
    next.searchParams.set('page', String(page + 1));
    return [200, shown, { etag, ...(rows.length > page * 2 && { link: `<${next}>; rel="next"` }) }];
  }

  function answer(call: Call): Reply {
    const { line, url, headers, body } = call;
    if (line === 'GET /login/oauth/authorize') return consented(url);
    if (line === 'POST /login/oauth/access_token')
      return [
        200,
        body.client_secret === 'app-secret' && body.code === 'the-code'
          ? { access_token: github.token }
          : { error: 'bad_verification_code' },
      ];
    if (!headers['user-agent']) return [403, 'Please make sure your request has a User-Agent header'];
    if (headers.authorization !== `Bearer ${github.token}`) return [401, { message: 'Bad credentials' }];
    if (line.includes('/repos/acme/old-name')) return [301, {}, { location: url.href.replace('old-name', 'shop') }];
    const route = line.replace('/repos/acme/shop', '');
    if (route === 'GET ') return [200, { private: github.isPrivate, has_issues: true }];
    if (route === 'POST /issues') return tooLong(body) || [201, github.add(body)];
    if (route === 'GET /issues') {
      const { state = 'open', since = '' } = Object.fromEntries(url.searchParams);
      const listed = github.issues.filter(
        (each) => !each.isDeleted && ['all', each.state].includes(state) && each.updated_at >= since,
      );
      return pageOf(
        call,
        listed.toReversed().toSorted((a, b) => b.updated_at.localeCompare(a.updated_at)),
      );
    }
    const [, method, number, comments] = /^(\w+) \/issues\/(\d+)(\/comments)?$/.exec(route) ?? [];
    const issue = github.issues[Number(number) - 1];
    if (!issue) return [404, { message: 'Not Found' }];
    if (issue.isDeleted) return [410, { message: 'This issue was deleted' }];
    if (method === 'GET') return comments ? pageOf(call, issue.comments) : [200, issue];
    return (
      tooLong(body) || [
        comments ? 201 : 200,
        github.change(issue.number, comments ? { comments: [...issue.comments, body] } : body),
      ]
    );
  }

  const server = await standIn(answer);
  return Object.assign(github, server, {
    settings: { apiUrl: server.url, repository: 'acme/shop', token: github.token },
  });
}
