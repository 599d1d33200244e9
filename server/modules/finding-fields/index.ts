import { sql } from 'drizzle-orm';
import { findingCalls } from '@contract/calls/findings';
import { BUILT_IN_FIELDS, FIXED_FIELDS, FURTHER_TEXTS } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { fieldRecords } from '@contract/records/finding-fields';
import { actsAs } from '@contract/roles';
import { inQuotes } from '@contract/text';
import { fieldScope, loadFields } from '../../access/finding-fields';
import type { Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { changedFields } from '../../platform/resource/writer';
import { findingTemplates } from '../../schema/desk';
import { findingFields, findingRevisions, findings, type FieldRow } from '../../schema/findings';
import { READY_MADE } from './ready-made';

/** A Word template names a finding's own fields and the firm's side by side. */
const RESERVED = [...FURTHER_TEXTS, 'internalNotes', ...Object.getOwnPropertyNames(Object.prototype)];

async function isInUse({ db }: Work, key: string, choice?: string): Promise<boolean> {
  for (const table of [findings, findingRevisions, findingTemplates]) {
    const value = sql`${table.custom} -> ${key}::text`;
    const holds = choice === undefined ? sql`${value} is not null` : sql`${value} @> to_jsonb(${choice}::text)`;
    if (await db.$count(table, holds)) return true;
  }
  return false;
}

async function requireSound(
  work: Work,
  { id, key = '', label = '', type, choices = [], builtIn }: Partial<FieldRow>,
): Promise<void> {
  await lockName(work.db, 'finding-fields');
  const others = (await loadFields(work.db)).filter((field) => field.id !== id);
  const holds = (names: string[], name: string): boolean =>
    names.some((each) => each.toLowerCase() === name.toLowerCase());
  if (!id && holds([...RESERVED, ...others.map((field) => field.key)], key))
    throw invalid({ key: `A finding already has a field with the key ${inQuotes(key)}.` });
  if (
    holds(
      others.map((field) => field.label),
      label,
    )
  )
    throw invalid({ label: t('Another field is called “{label}”.', { label }) });
  if (type === 'choice' && !builtIn && choices.length === 0) throw invalid({ choices: t('Give at least one choice.') });
}

async function requireLossless(work: Work, field: FieldRow, changes: Partial<FieldRow>): Promise<void> {
  const fixed = [
    'key',
    'type',
    ...(field.builtIn ? ['choices', 'internal', 'retired'] : []),
    ...(FIXED_FIELDS.includes(field.key) ? ['required'] : []),
  ];
  const [refused] = changedFields(field, changes).filter((name) => fixed.includes(name));
  if (refused) throw invalid({ [refused]: t('This cannot be changed for “{label}”.', { label: field.label }) });
  if (field.internal && changes.internal === false && (await isInUse(work, field.key)))
    throw invalid({
      internal: t('This field holds values that were written for the firm alone. Add another field for customers.'),
    });
  const { choices = field.choices } = changes;
  if (field.choices.length === 0 && choices.length > 0 && (await isInUse(work, field.key)))
    throw invalid({ choices: t('This field already holds freely typed words, which choices would shut out.') });
  for (const { value, label } of field.choices)
    if (!choices.some((kept) => kept.value === value) && (await isInUse(work, field.key, value)))
      throw invalid({
        choices: t('A finding or template has “{label}”, so it can be renamed but not removed.', { label }),
      });
}

const fieldResource = defineResource(fieldRecords, {
  scope: fieldScope,
  bulk: [],
  unversioned: ['order'],
  can: ({ builtIn }, actor) => (actsAs(actor, 'admin') ? ['edit', ...(builtIn ? [] : ['delete'])] : []),
  beforeCreate: requireSound,
  async beforeUpdate(work, field, changes) {
    await requireLossless(work, field, changes);
    await requireSound(work, { ...field, ...changes });
  },
});

export async function addField(
  work: Work,
  field: Pick<FieldRow, 'key' | 'label' | 'type'> & Partial<FieldRow>,
): Promise<FieldRow> {
  await requireSound(work, field);
  return fieldResource.insert(work, field);
}

export async function removeUnusedField(work: Work, id: string): Promise<void> {
  const field = (await loadFields(work.db)).find((each) => each.id === id);
  if (field && !(await isInUse(work, field.key))) await fieldResource.remove(work, field);
}

export default {
  async install(work) {
    if (await work.db.$count(findingFields)) return;
    const facts = BUILT_IN_FIELDS.findIndex(({ key }) => key === 'locations');
    const all = [...BUILT_IN_FIELDS.slice(0, facts), ...READY_MADE, ...BUILT_IN_FIELDS.slice(facts)];
    await fieldResource.insertAll(
      work,
      all.map((field, order) => ({ ...field, order, required: FIXED_FIELDS.includes(field.key) })),
    );
  },
  routes: [
    ...resourceRoutes(fieldResource),
    command(findingCalls['POST /findingfields/order'], { roles: ['admin'] }, async ({ work, body: { items } }) => {
      await lockName(work.db, 'finding-fields');
      await fieldScope.loadAll(work, [...new Set(items)]);
      const rank = ({ id, key }: FieldRow): number =>
        key === 'title' ? -1 : items.includes(id) ? items.indexOf(id) : items.length;
      const all = (await loadFields(work.db)).toSorted((a, b) => rank(a) - rank(b));
      for (const [order, field] of all.entries())
        if (field.order !== order) await fieldResource.save(work, field, { order }, 'ordered');
      return {};
    }),
    removal(
      findingCalls['DELETE /findingfields/:id'],
      { roles: ['admin'], subject: fieldScope },
      async ({ work, params }) => {
        const field = await fieldScope.lock(work, params.id);
        if (field.builtIn) throw conflict(t('This field is built in. A report type can leave it out.'));
        if (await isInUse(work, field.key))
          throw conflict(t('This field holds values. Retire it instead, and they stay.'));
        await fieldResource.remove(work, field);
        return {};
      },
    ),
  ],
} satisfies Module;
