import { z } from 'zod';
import { t } from '@contract/i18n';
import { inQuotes, listOf } from '@contract/text';
import {
  basicAuth,
  callService,
  jsonOf,
  ServiceProblem,
  shorten,
  ticketGone,
  tryJson,
  wrongCredentials,
  type Answer,
  type Request,
} from '../calls';
import type { Connection } from '../kind';
import { furtherValues, sameName } from '../mapping';

const SERVICE = 'Azure DevOps';

export const projectPath = ({ settings }: Connection): string => encodeURIComponent(String(settings.project));

/** `path` is below the organization. An array is sent as a JSON patch. */
async function callAzure(connection: Connection, path: string, request: Request = {}): Promise<Answer> {
  const { runtime, settings, secrets } = connection;
  const url = new URL(`${String(settings.site)}/${path}`);
  url.searchParams.set('api-version', path.includes('/comments') ? '7.0-preview.3' : '7.0');
  const headers = {
    authorization: basicAuth('', secrets.token),
    ...(Array.isArray(request.body) && { 'content-type': 'application/json-patch+json' }),
  };
  const answer = await callService(runtime, SERVICE, url.href, { ...request, headers });
  const { ok, status } = answer;
  // A bad token is sent to the sign-in page, or given that page with a 203.
  if ([203, 302, 401].includes(status)) throw wrongCredentials(SERVICE);
  if (ok) return answer;
  const said = shorten(tryJson(answer, z.object({ message: z.string() }))?.message ?? String(status), 400);
  if (status === 404 && /workitems\/\d/i.test(path)) throw await isPublic(connection).then(() => ticketGone(SERVICE));
  if (status === 409 || status === 412)
    throw new ServiceProblem(
      'later',
      t('{service} met another change to this work item. It is tried again.', { service: SERVICE }),
    );
  if (status === 400 || status === 413)
    throw new ServiceProblem(
      'refused',
      t('{service} refused this: {said} Correct that there or under “Further fields”, then retry.', {
        service: SERVICE,
        said,
      }),
    );
  throw new ServiceProblem(
    'setup',
    t('{service} refused ({said}). Check the address, the project, the work item type and the token’s scopes.', {
      service: SERVICE,
      said,
    }),
  );
}

export const callBoards = (connection: Connection, path: string, request?: Request): Promise<Answer> =>
  callAzure(connection, `${projectPath(connection)}/_apis/wit/${path}`, request);

async function isPublic(connection: Connection): Promise<boolean> {
  const answer = await callAzure(connection, `_apis/projects/${projectPath(connection)}`);
  return jsonOf(answer, z.object({ visibility: z.string() })).visibility === 'public';
}

/** Asked before every text is sent. */
export async function requirePrivate(connection: Connection): Promise<void> {
  if (await isPublic(connection))
    throw new ServiceProblem(
      'setup',
      t('{project} is public, so anyone could read the findings. Make it private.', {
        project: String(connection.settings.project),
      }),
    );
}

const ItemType = z.object({
  name: z.string(),
  fields: z.array(
    z.object({
      referenceName: z.string(),
      name: z.string(),
      alwaysRequired: z.boolean().optional(),
      defaultValue: z.unknown().optional(),
    }),
  ),
  states: z.array(z.object({ name: z.string(), category: z.string() })),
  /** By the state that they start from. */
  transitions: z.record(z.string(), z.array(z.object({ to: z.string() }))).optional(),
});
export type ItemType = z.infer<typeof ItemType>;

export const readType = async (
  connection: Connection,
  name = String(connection.settings.issueType),
): Promise<ItemType> => jsonOf(await callBoards(connection, `workitemtypes/${encodeURIComponent(name)}`), ItemType);

/** The settings' values by their fields' reference names. Throws unless every required field has one. */
export function furtherOn(connection: Connection, type: ItemType, filled: string[]): Record<string, unknown> {
  const entries = Object.entries(furtherValues(connection)).map(([key, value]): [string, unknown] => {
    const field = type.fields.find(({ referenceName, name }) => referenceName === key || sameName(name, key));
    if (field) return [field.referenceName, value];
    throw new ServiceProblem(
      'setup',
      t('A {type} has no field “{key}”. Correct it under “Further fields”.', { type: type.name, key }),
    );
  });
  const given = [...filled, ...entries.map(([name]) => name)];
  const missing = type.fields.filter(
    ({ referenceName, alwaysRequired, defaultValue }) =>
      alwaysRequired &&
      (defaultValue ?? null) === null &&
      !referenceName.startsWith('System.') &&
      !given.includes(referenceName),
  );
  if (missing.length === 0) return Object.fromEntries(entries);
  const names = listOf(missing.map(({ name }) => inQuotes(name)));
  throw new ServiceProblem(
    'setup',
    t('{service} requires {names} on a new {type}. Give a value under “Further fields”.', {
      service: SERVICE,
      names,
      type: type.name,
    }),
  );
}
