import { z } from 'zod';
import { t } from '../i18n';
import { LongText, Name, ShortText, VersionedRecord } from './common';

export const FIELD_TYPES = ['text', 'markdown', 'number', 'date', 'boolean', 'choice', 'choices'] as const;

export const FieldValue = z.union([LongText, z.number(), z.boolean(), z.array(Name).max(100)]);
export type FieldValue = z.infer<typeof FieldValue>;

/** The values of a firm's own fields, by key. An empty field has no entry. */
export const CustomValues = z.record(z.string(), FieldValue);
export type CustomValues = z.infer<typeof CustomValues>;

export const CustomChanges = z
  .record(z.string(), FieldValue.nullable())
  .describe('By a finding field’s key. A key that is left out keeps its value, and null empties it.');
export type CustomChanges = z.infer<typeof CustomChanges>;

const Choices = z
  .array(z.object({ value: Name, label: Name }))
  .max(200)
  .refine((all) => new Set(all.map(({ value }) => value)).size === all.length, {
    error: () => t('Two choices have the same value.'),
  });

export const FieldChanges = z.object({
  key: z
    .string()
    .trim()
    .regex(/^[a-z]\w{0,39}$/i, {
      error: () => t('Use up to 40 letters, digits and underscores, and begin with a letter.'),
    }),
  label: Name.max(80),
  type: z.enum(FIELD_TYPES),
  choices: Choices,
  help: ShortText,
  required: z.boolean(),
  internal: z.boolean(),
  retired: z.boolean(),
});

export const FieldDefinition = z.object({
  key: z.string(),
  label: z.string(),
  type: z.enum(FIELD_TYPES),
  /** A field of the type `choices` that has none takes any words, as tags do. */
  choices: z.array(z.object({ value: z.string(), label: z.string() })),
  /** Its value is a field of the finding itself, and not in `custom`. */
  builtIn: z.boolean(),
});
export type FieldDefinition = z.infer<typeof FieldDefinition>;

export const FindingField = VersionedRecord.extend({
  ...FieldDefinition.shape,
  help: z.string(),
  required: z.boolean(),
  internal: z.boolean(),
  /** No longer offered. The values that it has stay. */
  retired: z.boolean(),
  order: z.int(),
});
export type FindingField = z.infer<typeof FindingField>;
