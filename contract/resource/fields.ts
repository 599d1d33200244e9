import { z } from 'zod';
import { CalendarDate, Email, EmailOrEmpty, Instant, Money, SignedMoney } from '../schemas/common';
import { fieldLabel } from '../words/fields';
import { bareType } from './views';

export const FIELD_KINDS = [
  'text',
  'long-text',
  'email',
  'number',
  'money',
  'boolean',
  'date',
  'instant',
  'choice',
  'choices',
  'reference',
] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

/** What a schema says about one field: enough to show it, filter by it and ask for it. */
export interface Field {
  name: string;
  /** The schema's `title`, or else its name in words. */
  label: string;
  kind: FieldKind;
  options: string[];
  schema: z.ZodType;
}

const SHORT_TEXT = 500;

function kindOf(type: z.ZodType): FieldKind | undefined {
  if (type === Instant) return 'instant';
  if (type === CalendarDate || type instanceof z.ZodISODate) return 'date';
  if (type === Email || type === EmailOrEmpty || type instanceof z.ZodEmail) return 'email';
  if (type instanceof z.ZodEnum) return 'choice';
  if (type instanceof z.ZodArray) return type.element instanceof z.ZodEnum ? 'choices' : undefined;
  if (type instanceof z.ZodBoolean) return 'boolean';
  if (type === Money || type === SignedMoney) return 'money';
  if (type instanceof z.ZodNumber) return 'number';
  if (type instanceof z.ZodObject) return 'id' in type.shape && 'name' in type.shape ? 'reference' : undefined;
  if (type instanceof z.ZodString) return (type.maxLength ?? 0) > SHORT_TEXT ? 'long-text' : 'text';
  return undefined;
}

/** The fields that are for people. Ids, and whatever has no plain kind, are left out. */
export function fieldsOf(shape: z.ZodRawShape): Field[] {
  return Object.entries(shape as Record<string, z.ZodType>).flatMap(([name, schema]) => {
    const type = bareType(schema);
    const kind = kindOf(type);
    if (!kind || name === 'version') return [];
    const choices = type instanceof z.ZodArray ? type.element : type;
    const options = choices instanceof z.ZodEnum ? choices.options.map(String) : [];
    return { name, label: type.meta()?.title ?? fieldLabel(name), kind, options, schema };
  });
}
