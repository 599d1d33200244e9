import { z } from 'zod';
import { listOf } from '@contract/text';
import { jsonOf, ServiceProblem } from '../calls';
import type { Connection } from '../kind';
import { callJira } from './api';

const Named = z.object({ id: z.string(), name: z.string() });
export const ScreenField = z.object({
  name: z.string(),
  required: z.boolean(),
  hasDefaultValue: z.boolean().optional(),
  allowedValues: z.array(Named.partial()).optional(),
});
const CreateField = ScreenField.extend({ fieldId: z.string() });
const FILLED = ['project', 'issuetype', 'summary', 'description', 'labels', 'priority', 'reporter'];

/** What a project asks of a new ticket. */
export interface Screen {
  issueTypeId: string;
  fields: Map<string, z.infer<typeof CreateField>>;
  /** The values that the settings give to fields which the portal knows nothing of. */
  further: Record<string, unknown>;
}

async function allPages<Row extends z.ZodType>(
  connection: Connection,
  path: string,
  name: string,
  row: Row,
): Promise<z.output<Row>[]> {
  const Page = z.object({ total: z.int().max(10_000), [name]: z.array(row) });
  const rows: z.output<Row>[] = [];
  for (;;) {
    const page = jsonOf(await callJira(connection, `${path}?startAt=${rows.length}&maxResults=200`), Page) as Record<
      string,
      unknown
    >;
    const found = page[name] as z.output<Row>[];
    rows.push(...found);
    if (found.length === 0 || rows.length >= Number(page.total)) return rows;
  }
}

export async function readScreen(connection: Connection): Promise<Screen> {
  const [project, wanted] = [String(connection.settings.project), String(connection.settings.issueType)];
  const path = `issue/createmeta/${project}/issuetypes`;
  const types = await allPages(connection, path, 'issueTypes', Named);
  const type = types.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (!type) {
    const names = listOf(
      types.map(({ name }) => name),
      'disjunction',
    );
    const advice = types.length > 0 ? `Choose ${names}.` : 'Let this account create issues there.';
    throw new ServiceProblem('setup', `Jira offers no issue type “${wanted}” in ${project}. ${advice}`);
  }
  const fields = await allPages(connection, `${path}/${type.id}`, 'fields', CreateField);
  const further = JSON.parse(String(connection.settings.furtherFields || '{}')) as Record<string, unknown>;
  const missing = fields.filter(
    ({ fieldId, required, hasDefaultValue }) =>
      required && !hasDefaultValue && !FILLED.includes(fieldId) && !(fieldId in further),
  );
  if (missing.length > 0) {
    const names = listOf(missing.map(({ name, fieldId }) => `“${name}” (${fieldId})`));
    throw new ServiceProblem(
      'setup',
      `Jira requires ${names} on a new ${type.name}. Give a value under “Further fields”, or a default in Jira.`,
    );
  }
  if (!fields.some(({ fieldId }) => fieldId === 'description'))
    throw new ServiceProblem(
      'setup',
      `A ${type.name} in ${project} has no Description field. Add it to the create screen in Jira.`,
    );
  return { issueTypeId: type.id, fields: new Map(fields.map((field) => [field.fieldId, field])), further };
}
