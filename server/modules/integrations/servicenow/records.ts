import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import {
  basicAuth,
  callService,
  hundreds,
  jsonOf,
  oneLine,
  ServiceProblem,
  shorten,
  ticketGone,
  tryJson,
  type Answer,
  type Request,
} from '../calls';
import type { Connection, LiveState, Prose, RemoteState, RemoteTicket, TicketText, Tracker } from '../kind';
import { commaList, furtherValues, meansNoFix, priorityFor } from '../mapping';
import { toPlainText } from './plain-text';

const TITLE_LIMIT = 160;
const TEXT_LIMIT = 4000;

const Row = z.object({
  sys_id: z.string().regex(/^\w+$/),
  number: z.string(),
  state: z.string(),
  close_code: z.string().optional(),
  correlation_id: z.string().optional(),
});
type Row = z.infer<typeof Row>;
const Refusal = z.object({ error: z.object({ message: z.string(), detail: z.string().nullish() }) });

async function callTable(
  connection: Connection,
  id: string,
  query: Record<string, string>,
  request: Request = {},
): Promise<Answer> {
  const { runtime, settings, secrets } = connection;
  const parameters = new URLSearchParams({ sysparm_fields: Object.keys(Row.shape).join(), ...query });
  const url = `${String(settings.site)}/api/now/table/${String(settings.table)}${id && `/${id}`}?${parameters}`;
  const headers = { authorization: basicAuth(String(settings.user), secrets.password) };
  const answer = await callService(runtime, 'ServiceNow', url, { ...request, headers });
  const { ok, status } = answer;
  if (ok) return answer;
  // Recent instances answer so to the right password too, unless the user has that role.
  if (status === 401)
    throw new ServiceProblem(
      'setup',
      t(
        'ServiceNow does not accept the credentials: they are wrong, expired or revoked, or the user lacks the role snc_basic_auth_api_access.',
      ),
    );
  if (status === 404 && id) throw await search(connection, '', 1).then(() => ticketGone('ServiceNow'));
  const { message = String(status), detail } = tryJson(answer, Refusal)?.error ?? {};
  const said = shorten(oneLine(detail || message), 400);
  // A data policy or a business rule answers 403 too.
  if (request.body && (status === 400 || /data policy|business rule/i.test(said)))
    throw new ServiceProblem(
      id ? 'refused' : 'setup',
      t('ServiceNow refused this: {said}. Correct that there, or in the settings.', { said }),
    );
  throw new ServiceProblem(
    'setup',
    t('ServiceNow refused ({said}). Check the address and the table, and let this account read and write it.', {
      said,
    }),
  );
}

export async function search(connection: Connection, sysparm_query: string, limit = 100): Promise<Row[]> {
  const answer = await callTable(connection, '', { sysparm_query, sysparm_limit: String(limit) });
  return jsonOf(answer, z.object({ result: z.array(Row) })).result;
}

const rowIn = (answer: Answer): Row => jsonOf(answer, z.object({ result: Row })).result;
const change = (connection: Connection, id: string, body: object): Promise<Row> =>
  callTable(connection, id, {}, { method: 'PATCH', body }).then(rowIn);
const textOf = (text: Prose): string => text.fit(TEXT_LIMIT, (tree) => toPlainText(tree, text.marker));
const remoteOf = ({ settings }: Connection, { sys_id, number }: Row): RemoteTicket => ({
  remoteId: sys_id,
  key: number,
  link: `${String(settings.site)}/${String(settings.table)}.do?sys_id=${sys_id}`,
});

function stateOf(connection: Connection, { state, close_code }: Row): LiveState {
  const { closedStates, canceledStates } = connection.settings;
  if (commaList(canceledStates).includes(state)) return 'declined';
  if (!commaList(closedStates).includes(state)) return 'open';
  return meansNoFix(connection, close_code) ? 'declined' : 'closed';
}

/** ServiceNow works the priority out from these two. */
function contentOf(connection: Connection, text: TicketText): object {
  const [impact, urgency] = priorityFor(connection, text.severity).split('/');
  return { short_description: shorten(oneLine(text.title), TITLE_LIMIT), description: textOf(text), impact, urgency };
}

function movesOf({ settings }: Connection): Record<LiveState, object> {
  const close_notes = t('Closed by the testers’ portal. The work notes say why.');
  return {
    open: { state: settings.openState },
    closed: { state: commaList(settings.closedStates)[0], close_code: settings.fixedAs, close_notes },
    declined: { state: commaList(settings.canceledStates)[0], close_notes },
  };
}

export const records: Tracker = {
  pollMs: 5 * MINUTE_MS,
  lagMs: 5 * MINUTE_MS,

  async create(connection, text, beforeSending) {
    const body = { ...furtherValues(connection), ...contentOf(connection, text), correlation_id: text.marker };
    await beforeSending();
    return remoteOf(connection, rowIn(await callTable(connection, '', {}, { body })));
  },

  async find(connection, marker) {
    // A condition on a field that the table lacks is ignored, and every row matches.
    const found = await search(connection, `correlation_id=${marker}^ORDERBYsys_created_on`);
    return found.filter(({ correlation_id }) => correlation_id === marker).map((row) => remoteOf(connection, row));
  },

  update: async (connection, id, text) => void (await change(connection, id, contentOf(connection, text))),

  async comment(connection, id, text, isRepeat) {
    const journal = { sysparm_fields: 'work_notes', sysparm_display_value: 'true' };
    if (isRepeat && (await callTable(connection, id, journal)).text.includes(text.marker)) return;
    await change(connection, id, { work_notes: textOf(text) });
  },

  async move(connection, id, state) {
    const isThere = (row: Row): boolean => (stateOf(connection, row) === 'open') === (state === 'open');
    if (isThere(rowIn(await callTable(connection, id, {})))) return;
    const moved = await change(connection, id, movesOf(connection)[state]);
    // A field that the account may not write is dropped, with a 200.
    if (!isThere(moved))
      throw new ServiceProblem(
        'refused',
        t(
          'ServiceNow did not let this account {state, select, true {reopen} other {close}} {number}. Do that by hand, then retry.',
          { state: state === 'open', number: moved.number },
        ),
      );
  },

  async poll(connection, ids) {
    const states = new Map<string, RemoteState>(ids.map((id) => [id, 'gone']));
    for (const some of hundreds(ids))
      for (const row of await search(connection, `sys_idIN${some.join()}`))
        states.set(row.sys_id, stateOf(connection, row));
    return { states, cursor: {} };
  },
};
