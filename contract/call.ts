import type { z } from 'zod';

/** The method and the path under `/api`. Each `:name` is a record's id. */
export type CallName = `${'GET' | 'POST' | 'DELETE'} /${string}`;

export type ReplyFields = Record<string, z.ZodType>;

export interface CallSpec {
  summary: string;
  body?: z.ZodType;
  query?: z.ZodType;
  /** A multipart body: its text fields, then `file`. */
  form?: z.ZodObject;
  /** The rules for `body` or `query` depend on the caller, so these schemas only describe them. */
  checkedByHandler?: true;
  /** The fields beside `success`; anything else is dropped. `raw` is a file or a stream. */
  reply: ReplyFields | 'raw';
}

export type Call<Name extends CallName = CallName, Spec = CallSpec> = Spec & { name: Name };

export type Calls<Specs> = { [Name in keyof Specs & CallName]: Call<Name, Specs[Name]> };

/** Declares calls, by name. The server's routes, OpenAPI and the browser's client all follow from these. */
export function defineCalls<const Specs extends Record<CallName, CallSpec>>(specs: Specs): Calls<Specs> {
  const named = Object.entries<CallSpec>(specs).map(([name, spec]) => [name, { ...spec, name }]);
  return Object.fromEntries(named) as Calls<Specs>;
}

/** The `:names` in a call's path. */
export type ParamsOf<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Record<Name, string>
    : unknown;

export function partsOf(name: CallName): { method: 'GET' | 'POST' | 'DELETE'; path: string } {
  const [method, path] = name.split(' ') as ['GET' | 'POST' | 'DELETE', string];
  return { method, path };
}
