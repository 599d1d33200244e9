import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { ApiError } from '../../platform/errors';

// SCIM 2.0's own forms (RFC 7644). Names and operations ignore case, since Entra ID and Okta differ in it.

export const SCIM_PATH = '/scim/v2';
export const schemaOf = (name: string): string[] => [`urn:ietf:params:scim:schemas:core:2.0:${name}`];
export const messageSchemaOf = (name: string): string[] => [`urn:ietf:params:scim:api:messages:2.0:${name}`];

/** The code is SCIM's `scimType`. */
export const taken = (message: string): ApiError => new ApiError(409, 'uniqueness', message);
export const badValue = (message: string): ApiError => new ApiError(400, 'invalidValue', message);

const lowered = (value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toLowerCase(), each]))
    : value;

export interface Change {
  op: 'add' | 'replace' | 'remove';
  /** In lower case. */
  path: string;
  value: unknown;
}

/** A whole resource, or a patch's value that has no path, as one change for each attribute. */
export function changesIn(resource: unknown, op: Change['op'] = 'replace'): Change[] {
  const attributes = z.record(z.string(), z.unknown()).safeParse(lowered(resource)).data;
  if (!attributes) throw badValue('Send a JSON object.');
  return Object.entries(attributes).map(([path, value]) => ({ op, path, value }));
}

const Operation = z.object({
  op: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['add', 'replace', 'remove'])),
  path: z.string().toLowerCase().nullish(),
  value: z.unknown().optional(),
});
const Patch = z.preprocess(lowered, z.object({ operations: z.array(z.preprocess(lowered, Operation)) }));

export function changesInPatch(body: unknown): Change[] {
  const { data } = Patch.safeParse(body);
  if (!data) throw new ApiError(400, 'invalidSyntax', 'Send Operations, each with the op add, replace or remove.');
  return data.operations
    .flatMap(({ op, path, value }) => (path ? { op, path, value } : changesIn(value, op)))
    .map((change) => ({ ...change, path: change.path.replace(/^urn:ietf:params:scim:schemas:core:2\.0:\w+:/, '') }));
}

export const textIn = ({ op, value }: Change): string | undefined =>
  op !== 'remove' && typeof value === 'string' ? value.trim().slice(0, 255) || undefined : undefined;

const Entry = z.preprocess(lowered, z.object({ value: z.string(), primary: z.unknown().optional() }));

/** The values of a list such as `emails` or `members`, the primary one first. */
export function valuesIn(list: unknown): string[] {
  const entries = z.array(Entry).safeParse([list ?? []].flat()).data;
  if (!entries) throw badValue('Each entry of a list needs a value.');
  const rank = ({ primary }: z.infer<typeof Entry>): number => Number(String(primary).toLowerCase() === 'true');
  return entries.toSorted((a, b) => rank(b) - rank(a)).map(({ value }) => value);
}

export const ListQuery = z.object({
  filter: z.string().default(''),
  startIndex: z.coerce.number().int().catch(1),
  count: z.coerce.number().int().catch(100),
  excludedAttributes: z.string().default(''),
});
export type ListQuery = z.infer<typeof ListQuery>;

const COMPARISON =
  /\s*(?:(\w+)(?:\[type eq "\w+"\])?(?:\.value)? eq "((?:[^"\\]|\\.)*)"|(\w+)\[value eq "([^"]*)"\])\s*(?:and\b|$)/giy;

/** Directories ask only for equality, joined by `and`. `known` gives each attribute's values. */
function matcher<Item>(
  filter: string,
  known: Record<string, (item: Item) => (string | null | undefined)[]>,
): (item: Item) => boolean {
  const found = [...filter.matchAll(COMPARISON)];
  const refusal = new ApiError(400, 'invalidFilter', `Filter with eq and and, on ${Object.keys(known).join(', ')}.`);
  if (found.map(([text]) => text).join('') !== filter) throw refusal;
  const tests = found.map(([, plain, value, list, member]) => {
    const valuesOf = Object.entries(known).find(([name]) => name.toLowerCase() === (plain ?? list)?.toLowerCase())?.[1];
    if (!valuesOf) throw refusal;
    const wanted = (value ?? member ?? '').replace(/\\(.)/g, '$1').toLowerCase();
    return (item: Item) => valuesOf(item).some((each) => each?.toLowerCase() === wanted);
  });
  return (item) => tests.every((test) => test(item));
}

export function pageOf<Item>(
  items: Item[],
  query: ListQuery,
  known: Parameters<typeof matcher<Item>>[1],
  show: (item: Item) => object,
): object {
  const found = items.filter(matcher(query.filter, known));
  const startIndex = Math.max(1, query.startIndex);
  const Resources = found
    .slice(startIndex - 1)
    .slice(0, Math.min(Math.max(0, query.count), LIMITS.listRows))
    .map(show);
  return {
    schemas: messageSchemaOf('ListResponse'),
    totalResults: found.length,
    startIndex,
    itemsPerPage: Resources.length,
    Resources,
  };
}
