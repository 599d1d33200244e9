import { dataProvider } from '../../../dataProvider';

/** As much of OpenAPI 3.1 as the portal's own document uses. */
export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

type Content = Record<string, { schema?: Schema }>;

export interface Operation {
  method: string;
  path: string;
  summary: string;
  description: string;
  tags: string[];
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content } | undefined>;
}

export async function fetchOperations(): Promise<Operation[]> {
  const response = await dataProvider.open('GET /openapi.json');
  const { paths } = (await response.json()) as { paths: Record<string, Record<string, Operation>> };
  return Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
    )
    .toSorted((a, b) => a.path.localeCompare(b.path));
}

const choicesIn = (schema: Schema): Schema[] | undefined => schema.anyOf ?? schema.oneOf;

export function typeOf(schema: Schema): string {
  const choices = choicesIn(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.format ?? [schema.type ?? 'any'].flat().join(' or ');
}

/** The object whose fields belong under this schema. Of several views, the last is the widest. */
export function objectIn(schema: Schema): Schema | undefined {
  if (schema.properties) return schema;
  return schema.items ? objectIn(schema.items) : choicesIn(schema)?.map(objectIn).findLast(Boolean);
}

export function curlFor({ method, path, requestBody }: Operation): string {
  const [type, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const names = schema?.required ?? [];
  const body = type?.startsWith('multipart')
    ? [...names.filter((name) => name !== 'file').map((name) => `-F ${name}=…`), '-F file=@…']
    : type && [
        `-H 'Content-Type: application/json'`,
        `-d '${JSON.stringify(Object.fromEntries(names.map((name) => [name, '…'])))}'`,
      ];
  const start = `curl${method === 'GET' ? '' : ` -X ${method}`} '${location.origin}${path}'`;
  return [start, '-H "Authorization: Bearer $SALLYPORT_TOKEN"', ...(body || [])].join(' \\\n  ');
}
