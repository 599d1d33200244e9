import { fitsAdfSchema } from './descriptions';
import { consented, standIn, type Call, type Reply } from './stand-in';

const INLINE = ['text', 'hardBreak'];
const NESTED = ['paragraph', 'codeBlock', 'bulletList', 'orderedList'];
const HOLDS: Record<string, string[]> = {
  doc: [...NESTED, 'heading', 'blockquote', 'rule', 'table'],
  ...{ paragraph: INLINE, heading: INLINE, codeBlock: ['text'], blockquote: NESTED, listItem: NESTED },
  ...{
    bulletList: ['listItem'],
    orderedList: ['listItem'],
    table: ['tableRow'],
    tableRow: ['tableCell', 'tableHeader'],
  },
  ...{ tableCell: NESTED, tableHeader: NESTED },
};

function isValidNode({ type, text, marks = [], content = [] }: any): boolean {
  const names = marks.map((mark: any) => mark.type);
  if (type === 'text')
    return Boolean(text) && !(names.includes('code') && names.some((name: string) => !['code', 'link'].includes(name)));
  if (content.length === 0) return ['paragraph', 'heading', 'codeBlock', 'rule', 'hardBreak'].includes(type);
  return content.every(
    (child: any) => HOLDS[type]?.includes(child.type) && !(type === 'codeBlock' && child.marks) && isValidNode(child),
  );
}
export const isValidAdf = (doc: any) =>
  doc?.type === 'doc' &&
  doc.version === 1 &&
  isValidNode(doc) &&
  fitsAdfSchema(doc) &&
  JSON.stringify(doc).length <= 32_767;

const PRIORITIES = ['Highest', 'High', 'Medium', 'Low', 'Lowest'].map((name, index) => ({
  id: String(index + 1),
  name,
}));
const status = (key: string) => ({
  name: { new: 'Offen', done: 'Erledigt' }[key] ?? 'In Arbeit',
  statusCategory: { key },
});
const withState = ({ id, key, category, resolution }: any) => ({
  ...{ id, key },
  fields: { status: status(category), resolution: resolution ? { name: resolution } : null },
});
const refused = (errors: object): Reply => [400, { errorMessages: [], errors }];
const ANONYMOUS = { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' };

/** Jira Cloud's REST API 3 and Atlassian's OAuth server, for one project, SEC. Its pages are short and its search lags.
 * As Data Center it has REST API 2. */
export async function jiraStandIn(now = Date.now, isDataCenter = false) {
  const isValidText = (text: any) =>
    isDataCenter ? typeof text === 'string' && text.length <= 32_767 : isValidAdf(text);
  const jira = {
    token: 'jira-token',
    searchLagMs: 60_000,
    transitions: ['indeterminate', 'new', 'done'].map((key) => ({
      name: status(key).name,
      to: status(key),
      fields: {} as any,
    })),
    fields: ['summary', 'description', 'labels', 'priority'].map((fieldId) => ({
      ...{ fieldId, name: fieldId, required: fieldId === 'summary' },
      allowedValues: fieldId === 'priority' ? PRIORITIES : undefined,
    })) as any[],
    issues: [] as {
      id: string;
      key: string;
      fields: any;
      category: string;
      resolution?: string;
      comments: any[];
      madeAt: number;
    }[],
    grant: { serial: 0, expiresAt: 0 },
  };
  let lastId = 10_000;

  function problemsIn(fields: any) {
    const errors: Record<string, string> = {};
    for (const name of Object.keys(fields))
      if (!['project', 'issuetype', ...jira.fields.map(({ fieldId }) => fieldId)].includes(name))
        errors[name] = `Field '${name}' cannot be set. It is not on the appropriate screen, or unknown.`;
    if (fields.summary.length > 255 || /[\r\n]/.test(fields.summary))
      errors.summary = 'Summary must be less than 255 characters.';
    if (!isValidText(fields.description)) errors.description = 'INVALID_INPUT';
    if (fields.labels?.some((label: string) => /\s/.test(label))) errors.labels = 'A label cannot contain spaces.';
    return Object.keys(errors).length > 0 && refused(errors);
  }

  function grantTokens({ grant_type, code, refresh_token, client_secret }: any): Reply {
    if (client_secret !== 'app-secret') return [401, { error: 'access_denied' }];
    if (grant_type === 'refresh_token' && now() > jira.grant.expiresAt + 90 * 86_400_000)
      return [403, { error: 'invalid_grant' }];
    if (grant_type === 'refresh_token' ? refresh_token !== `refresh-${jira.grant.serial}` : code !== 'the-code')
      return [403, { error: 'invalid_grant' }];
    jira.grant = { serial: jira.grant.serial + 1, expiresAt: now() + 3_600_000 };
    return [
      200,
      { access_token: `access-${jira.grant.serial}`, refresh_token: `refresh-${jira.grant.serial}`, expires_in: 3600 },
    ];
  }

  function onIssue(action: string, id: string, body: any): Reply {
    const issue = jira.issues.find((each) => each.id === id);
    if (!issue) return [404, { errorMessages: ['Issue does not exist or you do not have permission to see it.'] }];
    const changed = (changes: object): Reply => Object.assign(issue, changes) && [204];
    if (action === 'GET ') return [200, withState(issue)];
    if (action === 'PUT ') return problemsIn(body.fields) || changed({ fields: { ...issue.fields, ...body.fields } });
    if (action === 'GET /comment')
      return [200, { comments: issue.comments.toReversed().map((each) => ({ body: each })) }];
    if (action === 'POST /comment')
      return isValidText(body.body)
        ? [201, { id: String(issue.comments.push(body.body)) }]
        : refused({ comment: 'INVALID_INPUT' });
    if (action === 'GET /transitions')
      return [200, { transitions: jira.transitions.map((each, index) => ({ ...each, id: String(index) })) }];
    const { to, fields } = jira.transitions[Number(body.transition.id)]!;
    const resolution = fields.resolution?.allowedValues.find(
      (each: any) => each.id === body.fields?.resolution?.id,
    )?.name;
    if (fields.resolution && !resolution) return refused({ resolution: 'Resolution is required.' });
    return changed({
      category: to.statusCategory.key,
      resolution: resolution ?? (to.name === "Won't Do" ? to.name : undefined),
    });
  }

  function answer({ line, url, headers: { authorization }, body }: Call): Reply {
    const query = Object.fromEntries(url.searchParams);
    if (line === 'GET /authorize')
      return query.audience === 'api.atlassian.com' &&
        query.prompt === 'consent' &&
        query.scope?.includes('offline_access')
        ? consented(url)
        : [400];
    if (line === 'POST /oauth/token') return grantTokens(body);
    const hasGrant = authorization === `Bearer access-${jira.grant.serial}` && now() < jira.grant.expiresAt;
    if (line === 'GET /oauth/token/accessible-resources')
      return hasGrant ? [200, [{ id: 'cloud-1', url: url.origin }]] : [401];
    if (line.includes('/ex/jira/cloud-1/') && !hasGrant) return [401];
    const route = line.replace(isDataCenter ? '/rest/api/2/' : /(\/ex\/jira\/cloud-1)?\/rest\/api\/3\//, '');
    const expected = isDataCenter ? `Bearer ${jira.token}` : `Basic ${btoa(`dev@example.com:${jira.token}`)}`;
    if (!line.includes('/ex/jira/') && authorization !== expected)
      return /search|bulkfetch/.test(route)
        ? [200, { issues: [] }, ANONYMOUS]
        : [route === 'GET myself' ? 401 : 404, {}, ANONYMOUS];

    const pageOf = (name: string, rows: unknown[]): Reply => [
      200,
      { total: rows.length, [isDataCenter ? 'values' : name]: rows.slice(Number(query.startAt)).slice(0, 2) },
    ];
    if (route === 'GET myself') return [200, { displayName: 'Dev Bot' }];
    if (route === 'GET issue/createmeta/SEC/issuetypes')
      return pageOf(
        'issueTypes',
        ['Epic', 'Task', 'Bug'].map((name, id) => ({ id: String(id), name })),
      );
    if (route === 'GET issue/createmeta/SEC/issuetypes/2') return pageOf('fields', jira.fields);
    if (route === 'POST issue') {
      const missing = jira.fields.find(({ required, fieldId }) => required && !(fieldId in body.fields));
      const problems = missing
        ? refused({ [missing.fieldId]: `${missing.name} is required.` })
        : problemsIn(body.fields);
      if (problems) return problems;
      const made = { id: String(++lastId), key: `SEC-${lastId - 10_000}` };
      jira.issues.push({ ...made, fields: body.fields, category: 'new', comments: [], madeAt: now() });
      return [201, made];
    }
    if (isDataCenter && route === 'POST search') {
      const ids = /^id in \((.*)\)/.exec(body.jql)?.[1]!.split(',');
      const found = jira.issues.filter(
        ({ id, fields }) => ids?.includes(id) ?? body.jql.includes(`"${fields.labels.at(-1)}"`),
      );
      if (body.validateQuery !== false && ids && found.length < ids.length) return refused({});
      return [200, { total: found.length, issues: found.slice(body.startAt).slice(0, 1).map(withState) }];
    }
    if (isDataCenter && /bulkfetch|search\/jql/.test(route)) return [405];
    if (route === 'POST issue/bulkfetch') {
      if (body.issueIdsOrKeys.length > 100) return refused({ issueIdsOrKeys: 'At most 100' });
      const found = jira.issues.filter(({ id }) => body.issueIdsOrKeys.includes(id));
      return [
        200,
        {
          issues: found.map(withState),
          issueErrors: [],
        },
      ];
    }
    if (route === 'POST search/jql') {
      const marker = /labels = "(\w+)"/.exec(body.jql)?.[1];
      if (!marker) return [400, { errorMessages: ['Unbounded JQL queries are not allowed here.'] }];
      const found = jira.issues.filter(
        ({ fields, madeAt }) =>
          now() >= madeAt + jira.searchLagMs &&
          [...(fields.labels ?? []), ...fields.summary.split(' ')].includes(marker),
      );
      // The first page is empty, and each later one has one issue.
      const page = Number(body.nextPageToken ?? 0);
      const issues = found
        .slice(Math.max(0, page - 1), page)
        .map(({ id, key }) => (body.fields ? { id, key } : { id }));
      return [200, { issues, nextPageToken: page < found.length ? String(page + 1) : undefined }];
    }
    const [, method, id, rest = ''] = /^(\w+) issue\/(\d+)(\/\w+)?$/.exec(route) ?? [];
    return id
      ? onIssue(`${method} ${rest}`, id, body)
      : [route.endsWith(' search') ? 410 : 404, { errorMessages: ['Not found'] }];
  }

  const server = await standIn(answer);
  return Object.assign(jira, server, {
    settings: {
      site: server.url,
      ...(!isDataCenter && { email: 'dev@example.com' }),
      token: jira.token,
      project: 'SEC',
    },
  });
}
