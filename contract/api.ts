import type { z } from 'zod';

/** Each file of `calls/` and `records/` adds its calls here. Only types do, so the browser bundles no schema for them. */
// oxlint-disable-next-line typescript/no-empty-object-type
export interface Declared {}

type Merged<Groups> = (Groups extends unknown ? (group: Groups) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Every call, by its name. */
export type Api = Merged<Declared[keyof Declared]>;

export type ApiCall = keyof Api;
export type ApiRead = Extract<ApiCall, `GET ${string}`>;

type InputOf<Name extends ApiCall, Part extends string> =
  Api[Name] extends Record<Part, infer Schema extends z.ZodType> ? z.input<Schema> : never;

export type BodyOf<Name extends ApiCall> = InputOf<Name, 'body'>;
export type QueryOf<Name extends ApiCall> = InputOf<Name, 'query'>;

export type ReplyOf<Name extends ApiCall> = Name extends unknown
  ? Api[Name] extends { reply: infer Fields extends Record<string, z.ZodType> }
    ? { -readonly [Key in keyof Fields]: z.output<Fields[Key]> }
    : never
  : never;

type ListCall = { [Name in ApiRead]: Api[Name] extends { reply: { count: z.ZodType } } ? Name : never }[ApiRead];

type Filled<Path> = Path extends `${infer Before}:id${infer After}` ? `${Before}${string}${After}` : Path;

/** Screens' addresses, and so react-admin's resources, say "partners" where the API says "vendors". */
type ResourceOf<Name> = Name extends `GET /vendors${infer Rest}`
  ? Filled<`partners${Rest}`>
  : Name extends `GET /${infer Path}`
    ? Filled<Path>
    : never;

/** A paged list as react-admin names it: `quotes`, or under a record `customers/{id}/quotes`. */
export type ListName = ResourceOf<ListCall>;

type RowsIn<Reply> = Extract<Reply[keyof Reply], unknown[]>[number];

export type ItemOf<List extends ListName> = {
  [Name in ListCall]: List extends ResourceOf<Name> ? RowsIn<ReplyOf<Name>> : never;
}[ListCall];

type BeforeId<Name> = Name extends `DELETE /${infer Parent}/:id/${infer Path}/:${string}`
  ? `${Parent}/${string}/${Path}`
  : Name extends `DELETE /${infer Path}/:id`
    ? Path
    : never;

/** The path before the id, in each call that deletes a record. */
export type DeletedFrom = BeforeId<ApiCall>;
