import { createHash } from 'node:crypto';
import type { Problems } from '@contract/shared-documents';
import type { FieldState } from '../../schema/shared-documents';
import type { RecordFields } from './kind';

export const fieldsOf = ({ values, texts }: RecordFields): Record<string, unknown> => ({ ...values, ...texts });

export const hashOf = (value: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify(value) ?? '')
    .digest('base64');

/** The database takes neither a NUL nor half a character. */
export function storable<Value>(value: Value): Value {
  const mend = (_name: string, each: unknown): unknown =>
    typeof each === 'string' ? each.replaceAll('\0', '\ufffd').toWellFormed() : each;
  return value === undefined ? value : (JSON.parse(JSON.stringify(value, mend)) as Value);
}

export const problemsIn = (fields: Record<string, FieldState>): Problems =>
  Object.fromEntries(Object.entries(fields).flatMap(([field, { problem }]) => (problem ? [[field, problem]] : [])));

export function changedOutside(record: RecordFields, fields: Record<string, FieldState>): string[] {
  const values = fieldsOf(record);
  return Object.keys({ ...values, ...fields }).filter((field) => fields[field]?.hash !== hashOf(values[field]));
}
