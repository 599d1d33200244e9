import { t } from '@contract/i18n';
import { planRecords, questionRecords, serviceRecords } from '@contract/records/catalog';
import { actsAs, SELLERS } from '@contract/roles';
import { PricedService, Question, UnpricedService } from '@contract/schemas/catalog';
import { eq, ne, sql } from 'drizzle-orm';
import { nameOf } from '@contract/words/nouns';
import { planScope, questionScope, serviceScope } from '../../access/catalog';
import { requireType } from '../../access/report-types';
import type { Work } from '../../platform/context';
import { allOf, lockName } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { plans, services, type ServiceRow } from '../../schema/catalog';
import { checklists } from '../../schema/checklists';

function requireChoices({ type, choices = [] }: Partial<Pick<Question, 'type' | 'choices'>>): void {
  if (type === 'choice' && choices.length === 0) throw invalid({ choices: t('Give at least one choice.') });
  if (new Set(choices.map(({ value }) => value)).size < choices.length)
    throw invalid({ choices: t('Two choices have the same value.') });
}

/** A quote names its plan and services, so two of one name could not be told apart. */
function uniquelyNamed(noun: string, table: typeof services | typeof plans) {
  async function requireFree(
    { db }: Work,
    name: string | undefined,
    own?: { id: string; name: string },
  ): Promise<void> {
    if (name === undefined || name === own?.name) return;
    await lockName(db, `names:${noun}`);
    if (await db.$count(table, allOf(sql`fold(${table.name}) = fold(${name})`, own && ne(table.id, own.id))))
      throw invalid({ name: t('Another {noun} has this name.', { noun: nameOf(noun) }) });
  }
  return {
    beforeCreate: (work: Work, { name }: { name?: string }) => requireFree(work, name),
    beforeUpdate: (work: Work, row: { id: string; name: string }, { name }: { name?: string }) =>
      requireFree(work, name, row),
  };
}

const namedService = uniquelyNamed('service', services);

async function requireNamed({ db }: Work, { reportTypeId, checklistId }: Partial<ServiceRow>): Promise<void> {
  await requireType(db, reportTypeId);
  if (checklistId && !(await db.$count(checklists, eq(checklists.id, checklistId))))
    throw invalid({ checklistId: t('There is no such checklist.') });
}

export const serviceResource = defineResource(serviceRecords, {
  scope: serviceScope,
  unversioned: ['order'],
  beforeCreate: (work, values) => namedService.beforeCreate(work, values).then(() => requireNamed(work, values)),
  beforeUpdate: (work, service, changes) =>
    namedService.beforeUpdate(work, service, changes).then(() => requireNamed(work, changes)),
  viewFor: (actor) => (actsAs(actor, ...SELLERS) ? PricedService : UnpricedService),
});

export const questionResource = defineResource(questionRecords, {
  scope: questionScope,
  unversioned: ['order'],
  bulk: ['required'],
  beforeUpdate: (_work, question, changes) => requireChoices({ ...question, ...changes }),
  beforeCreate: (_work, question) => requireChoices(question),
});

export const planResource = defineResource(planRecords, {
  scope: planScope,
  unversioned: ['order'],
  ...uniquelyNamed('plan', plans),
});
