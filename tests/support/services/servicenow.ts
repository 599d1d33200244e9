import { standIn, type Call, type Reply } from './stand-in';

const failure = (status: number, message: string, detail: string): Reply => [
  status,
  { error: { message, detail }, status: 'failure' },
];
const policy = (names: string) =>
  failure(403, 'Operation Failed', `Data Policy Exception: \n\tThe following fields are mandatory: ${names}`);

/** ServiceNow's Table API, for incidents. Long text is cut without a word, and a closed incident ignores changes. */
export async function serviceNowStandIn() {
  const [rows, mandatory] = [[] as any[], [] as string[]];

  const user = { mayUseBasic: true };

  function write(row: any, { work_notes, ...values }: any, status: number): Reply {
    const next = { ...row, ...values };
    if (next.state === '6' && !(next.close_code && next.close_notes)) return policy('Resolution code, Close notes');
    const missing = mandatory.filter((name) => !next[name]);
    if (missing.length > 0) return policy(missing.join(', '));
    if (work_notes) row.notes.push(work_notes);
    if (row.state !== '7') Object.assign(row, next, { description: next.description.slice(0, 4000) });
    if (!rows.includes(row)) rows.push(row);
    return [status, { result: row }];
  }

  function answer({ line, url, headers, body }: Call): Reply {
    if (headers.authorization !== `Basic ${btoa('portal:now-password')}` || !user.mayUseBasic)
      return failure(401, 'User Not Authenticated', 'Required to provide Auth information');
    const [, method, id] = /^(\w+) \/api\/now\/table\/incident(?:\/(\w+))?$/.exec(line) ?? [];
    if (!method) return failure(400, 'Invalid table', '');
    const present = rows.filter(({ isDeleted }) => !isDeleted);
    const { sysparm_query: query = '', sysparm_display_value: showsJournal } = Object.fromEntries(url.searchParams);
    if (method === 'POST')
      return write(
        { sys_id: `abc${rows.length}`, number: `INC001000${rows.length + 1}`, state: '1', notes: [] },
        body,
        201,
      );
    if (!id)
      return [
        200,
        { result: present.filter((row) => query.includes(row.sys_id) || query.includes(row.correlation_id)) },
      ];
    const row = present.find(({ sys_id }) => sys_id === id);
    if (!row) return failure(404, 'No Record found', 'Record doesn’t exist or ACL restricts the record retrieval');
    if (method === 'PATCH') return write(row, body, 200);
    return [200, { result: { ...row, notes: undefined, work_notes: showsJournal ? row.notes.join('\n') : '' } }];
  }

  /** A reply holds only the fields that were asked for, and an empty one as an empty string. */
  function narrowed(call: Call): Reply {
    const [status, body] = answer(call) as [number, any];
    const names = call.url.searchParams.get('sysparm_fields')?.split(',');
    if (!body.result || !names) return [status, body];
    const shown = (row: any) => Object.fromEntries(names.map((name) => [name, row[name] ?? '']));
    return [status, { result: Array.isArray(body.result) ? body.result.map(shown) : shown(body.result) }];
  }

  const server = await standIn(narrowed);
  return { ...server, rows, mandatory, user, settings: { site: server.url, user: 'portal', password: 'now-password' } };
}
