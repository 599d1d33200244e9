import { eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { ownValue } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { CalendarDate, ShortText } from '@contract/schemas/common';
import type { CustomChanges, CustomValues, FieldValue } from '@contract/schemas/finding-fields';
import { listOf } from '@contract/text';
import type { Db } from '../platform/database/database';
import { ALL_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { invalid } from '../platform/errors';
import { findingFields, type FieldRow, type FindingRow } from '../schema/findings';

export const fieldScope = defineScope('field', findingFields, (actor) =>
  actor.accountType === 'staff' ? ALL_ROWS : eq(findingFields.internal, false),
);

/** The whole registry, in order. */
export const loadFields = (db: Db): Promise<FieldRow[]> =>
  db.select().from(findingFields).orderBy(findingFields.order, findingFields.key);

/** The fields whose values may leave the firm. */
export const loadPublicFields = async (db: Db): Promise<FieldRow[]> =>
  (await loadFields(db)).filter(({ internal }) => !internal);

/** A revision holds no value that was internal when it was made. This takes out those that have become so since. */
export const withoutInternal = (custom: SQLWrapper): SQL<CustomValues> =>
  sql`(${custom} - array(select hidden.key from finding_fields hidden where hidden.internal))`;

export const valuesFor = (fields: { key: string }[], custom: CustomValues): CustomValues =>
  Object.fromEntries(Object.entries(custom).filter(([key]) => fields.some((field) => field.key === key)));

function schemaOf({ type, choices }: FieldRow): z.ZodType<FieldValue> {
  const values = choices.map(({ value }) => value);
  const choice = z.enum(values, t('Choose {values}.', { values: listOf(values, 'disjunction') }));
  return {
    text: z.string(t('Enter a text.')).pipe(ShortText),
    markdown: z.string(t('Enter a text.')),
    number: z.number(t('Enter a number.')),
    date: CalendarDate,
    boolean: z.boolean(t('Send true or false.')),
    choice,
    choices: z.array(values.length > 0 ? choice : z.string(), t('Send a list.')).overwrite((all) => [...new Set(all)]),
  }[type];
}

/** The values after some changes, each checked against its field. */
export function changedValues(fields: FieldRow[], before: CustomValues, changes: CustomChanges = {}): CustomValues {
  const values = new Map(Object.entries(before));
  for (const [key, value] of Object.entries(changes)) {
    const field = fields.find((each) => each.key === key && !each.builtIn);
    const refusal = (problem = ''): Error => invalid({ [`custom.${key}`]: problem });
    if (!field) throw refusal(t('There is no finding field with the key “{key}”. An admin can add one.', { key }));
    if (value === null || String(value).trim() === '') {
      values.delete(key);
      continue;
    }
    if (field.retired && ownValue(before, key) === undefined)
      throw refusal(t('“{label}” is retired.', { label: field.label }));
    const { data, error } = schemaOf(field).safeParse(value);
    if (error) throw refusal(error.issues[0]?.message);
    values.set(key, data);
  }
  return Object.fromEntries(values);
}

/** The required fields in which a finding has nothing. */
export function unfilledFields(fields: FieldRow[], finding: FindingRow, locations: number): FieldRow[] {
  const valueOf = ({ key, builtIn }: FieldRow): unknown =>
    !builtIn ? ownValue(finding.custom, key) : key === 'locations' ? locations || '' : Reflect.get(finding, key);
  return fields.filter(
    (field) => field.required && !field.retired && String((valueOf(field) as FieldValue | null) ?? '').trim() === '',
  );
}
