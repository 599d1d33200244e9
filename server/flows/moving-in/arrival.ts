import { createHash } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { CustomValues } from '@contract/schemas/finding-fields';
import type { Severity } from '@contract/severity';
import { loadFields } from '../../access/finding-fields';
import { importScope } from '../../access/library';
import { addField } from '../../modules/finding-fields';
import { importResource, type MovedField, type MovedFile } from '../../modules/imports';
import type { Context, Work } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { withSavepoint } from '../../platform/database/sql';
import { imports, type ImportRow, type MadeAlong } from '../../schema/imports';

/** One import, while it is being stored. */
export interface Arrival {
  context: Context;
  row: ImportRow;
  /** By their key, with their content in a scratch file. */
  files: Map<string, Omit<MovedFile, 'base64'> & { path: string }>;
  /** By their key in the file. */
  fields: Map<string, MovedField>;
  /** The keys that those have in the portal, once a record has needed them. */
  keys: Map<string, string>;
}

export const fingerprintOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

export async function noteMade(work: Work, { row }: Arrival, kind: keyof MadeAlong, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { made } = await importScope.lock(work, row.id);
  await importResource.touch(work.db, eq(imports.id, row.id), { made: { ...made, [kind]: [...made[kind], ...ids] } });
}

/** A field of that name is used if it can hold the values, and shows none that are internal. */
async function keyOf(work: Work, arrival: Arrival, wanted: MovedField): Promise<string> {
  const stored = await loadFields(work.db);
  for (let count = 0; ; count += 1) {
    const label = count === 0 ? wanted.label : `${wanted.label} (imported${count > 1 ? ` ${count}` : ''})`;
    const namesake = stored.find((field) => field.label.toLowerCase() === label.toLowerCase());
    const fits =
      namesake?.type === wanted.type &&
      !namesake.builtIn &&
      (namesake.internal || !wanted.internal) &&
      (wanted.choices.length > 0
        ? wanted.choices.every(({ value }) => namesake.choices.some((choice) => choice.value === value))
        : namesake.choices.length === 0);
    if (fits) return namesake.key;
    if (namesake) continue;
    for (let suffix = 0; ; suffix += 1) {
      const key = suffix === 0 ? wanted.key : `${wanted.key.slice(0, 34)}${suffix + 1}`;
      const made = await withSavepoint(work.db, () => addField(work, { ...wanted, key, label })).catch(
        (error: unknown) => {
          if (!(error instanceof ApiError) || !error.message.startsWith('key:')) throw error;
        },
      );
      if (made) return noteMade(work, arrival, 'fields', [made.id]).then(() => made.key);
    }
  }
}

/** The same values under the keys of the firm's fields, which it makes as they are needed. */
export async function inFirmFields(work: Work, arrival: Arrival, custom: CustomValues = {}): Promise<CustomValues> {
  const values: CustomValues = {};
  for (const [key, value] of Object.entries(custom)) {
    const firmKey = arrival.keys.get(key) ?? (await keyOf(work, arrival, arrival.fields.get(key) as MovedField));
    arrival.keys.set(key, firmKey);
    values[firmKey] = value;
  }
  return values;
}

/** Nothing for what has no rating, and for which none was given. */
export const severityOf = (
  { row }: Arrival,
  item: { severity: Severity | null; rating: string },
): Severity | undefined => item.severity ?? new Map(Object.entries(row.severities)).get(item.rating);
