import { z } from 'zod';
import { defineCalls, type Call, type CallName, type Calls, type CallSpec } from '../call';
import { replyKeys, type ReplyKeys } from '../reply-keys';
import { Warnings, type AnyView } from '../schemas/common';
import { ExportQuery } from '../schemas/lists';
import { spelledOut } from '../text';
import { listQuerySchema } from './list-query';
import { parentsOf, type RecordsSpec } from './spec';
import { anyView } from './views';
import { changesSchema } from './writes';

/** Any resource's declaration. */
export interface Records extends RecordsSpec {
  path: string;
  /** The field that holds one record in a reply, and the first word of its audit actions. */
  name: string;
  /** The field that holds a list. */
  plural: string;
  /** What any audience's record satisfies. */
  schema: z.ZodType;
  /** For a call that answers with one record. */
  reply: Record<string, z.ZodType>;
  calls: Partial<Record<CallName, Call>>;
}

type Views = RecordsSpec['views'];
export type WidestOf<All extends Views> = All extends readonly [...unknown[], infer Last extends z.ZodObject]
  ? Last
  : z.ZodObject;
export type FieldOf<All extends Views> = keyof WidestOf<All>['shape'] & string;

type Schema<All extends Views> = z.ZodType<AnyView<All[0], WidestOf<All>>, Record<string, unknown>>;
type One<Path extends string, All extends Views> = Record<ReplyKeys<Path>[0], Schema<All>>;
type List<Path extends string, All extends Views> = {
  summary: string;
  query: z.ZodType<unknown, Record<string, unknown>>;
  reply: { count: z.ZodInt } & Record<ReplyKeys<Path>[1], z.ZodArray<Schema<All>>>;
};

type Written<Schemas> = Schemas extends z.ZodObject ? Partial<z.input<Schemas>> : never;
type Changes<Writes> = z.ZodType<unknown, Written<Writes[keyof Writes]> & { version?: number }>;

type CreatedAt<Path extends string, Create> = Create extends {
  parent: { path: infer Parent extends string } | readonly { path: infer Parent extends string }[];
}
  ? `POST /${Parent}/:id/${Path}`
  : `POST /${Path}`;

type CallsOf<Path extends string, Spec extends RecordsSpec> = Calls<
  (Spec extends { only: 'nested lists' } ? unknown : Record<`GET /${Path}`, List<Path, Spec['views']>>) &
    (Spec extends { only: string }
      ? unknown
      : Record<`GET /${Path}/:id`, { summary: string; reply: One<Path, Spec['views']> }>) &
    (Spec extends { under: readonly (infer Parent extends string)[] }
      ? Record<`GET /${Parent}/:id/${Path}`, List<Path, Spec['views']>>
      : unknown) &
    (Spec extends { deleters: unknown }
      ? Record<`DELETE /${Path}/:id`, { summary: string; reply: Record<never, z.ZodType> }>
      : unknown) &
    (Spec extends { writes: infer Writes }
      ? Record<
          `POST /${Path}/:id` | (Spec extends { create: infer Create } ? CreatedAt<Path, Create> : never),
          { summary: string; body: Changes<Writes>; reply: One<Path, Spec['views']> }
        >
      : unknown)
>;

export type RecordsOf<Path extends string, Spec extends RecordsSpec> = Spec & {
  path: Path;
  name: ReplyKeys<Path>[0];
  plural: ReplyKeys<Path>[1];
  schema: Schema<Spec['views']>;
  reply: One<Path, Spec['views']>;
  calls: CallsOf<Path, Spec>;
};

/** Declares a resource, and with it the calls that list, get, create, update and delete its records. */
export function defineRecords<Path extends string, const All extends Views, const Spec extends RecordsSpec>(
  path: Path,
  spec: Spec & { views: All } & RecordsSpec<FieldOf<NoInfer<All>>>,
): RecordsOf<Path, Spec> {
  const [name, plural] = replyKeys<string>(path);
  const { only, under = [], writes, create }: RecordsSpec = spec;
  const schema = anyView(spec.views);
  const reply = { [name]: schema };
  const [one, many] = [name, plural].map((key) => spelledOut(key).toLowerCase());
  const list = {
    query: listQuerySchema(spec, schema).extend(ExportQuery.shape),
    checkedByHandler: true,
    reply: { count: z.int(), [plural]: z.array(schema) },
  } as const;

  const calls: Record<CallName, CallSpec> = {};
  if (only !== 'nested lists') calls[`GET /${path}`] = { ...list, summary: `List ${many}` };
  if (!only) calls[`GET /${path}/:id`] = { summary: `Get one ${one}`, reply };
  for (const parent of under)
    calls[`GET /${parent}/:id/${path}`] = { ...list, summary: `List the ${many} of one ${replyKeys(parent)[0]}` };
  if (writes) {
    const body = changesSchema(spec, []);
    calls[`POST /${path}/:id`] = { summary: `Change one ${one}`, body, checkedByHandler: true, reply };
  }
  if (spec.deleters) calls[`DELETE /${path}/:id`] = { summary: `Delete one ${one}`, reply: {} };
  if (create) {
    const creation = {
      summary: `Create one ${one}`,
      body: changesSchema(spec, create.required),
      checkedByHandler: true,
      reply: { ...reply, warnings: Warnings.optional() },
    } as const;
    if (!create.parent) calls[`POST /${path}`] = creation;
    for (const parent of parentsOf(spec)) calls[`POST /${parent.path}/:id/${path}`] = creation;
  }
  return { ...spec, path, name, plural, schema, reply, calls: defineCalls(calls) } as unknown as RecordsOf<Path, Spec>;
}
