import { z } from 'zod';
import { t } from '@contract/i18n';
import { inPlainWords } from '@contract/plain-words';
import { badRequest, invalid, type FieldProblems } from './errors';

/** Returns the parsed input, or refuses it with a problem for each bad field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  const fields: FieldProblems = {};
  for (const issue of result.error.issues) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) fields[[...issue.path, key].join('.')] = t('This field cannot be used here.');
    } else if (issue.path.length === 0) {
      throw badRequest(issue.code === 'invalid_type' ? t('Send a JSON object.') : issue.message);
    } else {
      fields[issue.path.join('.')] ??= issue.message;
    }
  }
  throw invalid(fields);
}

/** The same schema, but refusing a field that it does not know, at any depth, where it would drop it. */
export function strictly<Schema extends z.core.$ZodType>(schema: Schema): Schema {
  const copy = (changes: object): Schema => z.clone(schema, { ...(schema as unknown as z.ZodType).def, ...changes });
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape as z.ZodRawShape).map(([name, type]) => [name, strictly(type)]);
    return copy({ shape: Object.fromEntries(fields) as z.ZodRawShape, catchall: schema.def.catchall ?? z.never() });
  }
  if (schema instanceof z.ZodArray) return copy({ element: strictly(schema.element) });
  if (schema instanceof z.ZodUnion) return copy({ options: schema.options.map(strictly) });
  if (schema instanceof z.ZodPipe) return copy({ in: strictly(schema.in), out: strictly(schema.out) });
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault;
  return isWrapper ? copy({ innerType: strictly(schema.unwrap()) }) : schema;
}
