import { standIn, type Call, type Reply } from './stand-in';

/** GitLab's issues API, for one public project, acme/shop. Its pages hold one row, and it obeys the quick action /close. */
export async function gitlabStandIn() {
  const issues: any[] = [];

  function pageOf({ url }: Call, rows: unknown[]): Reply {
    const page = Number(url.searchParams.get('page') ?? 1);
    const next = new URL(url);
    next.searchParams.set('page', String(page + 1));
    return [200, rows.slice(page - 1, page), rows.length > page ? { link: `<${next}>; rel="next"` } : {}];
  }

  function change(issue: any, { labels, add_labels, remove_labels = '', state_event, body, ...values }: any) {
    Object.assign(issue, values);
    const kept = (labels?.split(',') ?? issue.labels).filter(
      (label: string) => !remove_labels.split(',').includes(label),
    );
    issue.labels = [...new Set([...kept, ...(add_labels?.split(',') ?? [])])];
    if (body) issue.notes.push({ body });
    if (state_event === 'reopen') issue.state = 'opened';
    if (state_event === 'close' || /^\/close/m.test(body ?? values.description ?? '')) issue.state = 'closed';
    return issue;
  }

  function answer(call: Call): Reply {
    const { line, url, headers, body } = call;
    if (headers.authorization !== 'Bearer gitlab-token') return [401, { message: '401 Unauthorized' }];
    const route = line.replace('/api/v4/projects/acme%2Fshop', '');
    if (body?.title?.length > 255) return [400, { message: { title: ['is too long (maximum is 255 characters)'] } }];
    if (route === 'GET ') return [200, { visibility: 'public' }];
    if (route === 'POST /issues') {
      const iid = issues.length + 1;
      issues.push({
        iid,
        web_url: `${url.origin}/acme/shop/-/issues/${iid}`,
        state: 'opened',
        confidential: false,
        notes: [],
      });
      return [201, change(issues.at(-1), body)];
    }
    const present = issues.filter(({ isDeleted }) => !isDeleted);
    const [iids, search] = [url.searchParams.getAll('iids[]'), url.searchParams.get('search') ?? ''];
    if (route === 'GET /issues')
      return pageOf(
        call,
        present.filter(({ iid, description }) =>
          iids.length ? iids.includes(String(iid)) : description.includes(search),
        ),
      );
    const [, method, iid, notes] = /^(\w+) \/issues\/(\d+)(\/notes)?$/.exec(route) ?? [];
    const issue = present.find((each) => String(each.iid) === iid);
    if (!issue) return [404, { message: '404 Not found' }];
    if (method === 'GET') return notes ? pageOf(call, issue.notes) : [200, issue];
    return [notes ? 201 : 200, change(issue, body)];
  }

  const server = await standIn(answer);
  return { ...server, issues, settings: { site: server.url, project: 'acme/shop', token: 'gitlab-token' } };
}
