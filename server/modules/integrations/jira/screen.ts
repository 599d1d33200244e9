import { z } from 'zod';
import { t } from '@contract/i18n';
import { inQuotes, listOf } from '@contract/text';
import { jsonOf, ServiceProblem } from '../calls';
import type { Connection } from '../kind';
import { commaList, furtherValues, sameName } from '../mapping';
import { callJira, isDataCenter } from './api';

const Named = z.object({ id: z.string(), name: z.string() });
/** Most are objects with an id and a name or a value, but an app's field may offer anything. */
const Choice = z.unknown().transform((raw) => {
  const { id, name, value } = Object(raw) as Record<string, unknown>;
  const label = [name, value, raw].find((each) => typeof each === 'string' || typeof each === 'number');
  const sent = typeof id === 'string' || typeof id === 'number' ? { id: String(id) } : raw;
  return { name: label?.toString(), sent };
});
export const ScreenField = z.object({
  name: z.string(),
  required: z.boolean(),
  hasDefaultValue: z.boolean().optional(),
  allowedValues: z.array(Choice).catch([]),
  schema: z.object({ type: z.string() }).optional().catch(undefined),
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
  nameInCloud: string,
  row: Row,
): Promise<z.output<Row>[]> {
  const name = isDataCenter(connection) ? 'values' : nameInCloud;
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

/** Turns what a person typed into what Jira takes for this field. Anything but text is taken as Jira's own form. */
function valueFor({ name, allowedValues, schema }: z.infer<typeof ScreenField>, typed: unknown): unknown {
  if (typeof typed !== 'string') return typed;
  function one(text: string): unknown {
    if (allowedValues.length === 0) return schema?.type === 'number' ? Number(text) : text;
    const choice =
      allowedValues.find((each) => each.name === text) ?? allowedValues.find((each) => sameName(each.name, text));
    if (choice) return choice.sent;
    const offered = listOf(
      allowedValues.slice(0, 20).flatMap((each) => each.name ?? []),
      'disjunction',
    );
    throw new ServiceProblem(
      'setup',
      t('Jira offers no “{text}” for “{name}”. Under “Further fields”, give {offered}.', { text, name, offered }),
    );
  }
  return schema?.type === 'array' ? commaList(typed).map(one) : one(typed);
}

function furtherOn(connection: Connection, fields: z.infer<typeof CreateField>[]): Record<string, unknown> {
  const entries = Object.entries(furtherValues(connection)).map(([key, typed]): [string, unknown] => {
    const field = fields.find(({ fieldId }) => fieldId === key) ?? fields.find(({ name }) => sameName(name, key));
    if (field) return [field.fieldId, valueFor(field, typed)];
    throw new ServiceProblem(
      'setup',
      t('Jira’s create screen has no field “{key}”. Correct it under “Further fields”.', { key }),
    );
  });
  return Object.fromEntries(entries);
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
    const advice = types.length > 0 ? t('Choose {names}.', { names }) : t('Let this account create issues there.');
    throw new ServiceProblem(
      'setup',
      t('Jira offers no issue type “{wanted}” in {project}. {advice}', { wanted, project, advice }),
    );
  }
  const fields = await allPages(connection, `${path}/${type.id}`, 'fields', CreateField);
  const further = furtherOn(connection, fields);
  const missing = fields.filter(
    ({ fieldId, required, hasDefaultValue }) =>
      required && !hasDefaultValue && !FILLED.includes(fieldId) && !(fieldId in further),
  );
  if (missing.length > 0) {
    const names = listOf(missing.map(({ name, fieldId }) => `${inQuotes(name)} (${fieldId})`));
    throw new ServiceProblem(
      'setup',
      t('Jira requires {names} on a new {type}. Give a value under “Further fields”, or a default in Jira.', {
        names,
        type: type.name,
      }),
    );
  }
  if (!fields.some(({ fieldId }) => fieldId === 'description'))
    throw new ServiceProblem(
      'setup',
      t('A {type} in {project} has no Description field. Add it to the create screen in Jira.', {
        type: type.name,
        project,
      }),
    );
  return { issueTypeId: type.id, fields: new Map(fields.map((field) => [field.fieldId, field])), further };
}
