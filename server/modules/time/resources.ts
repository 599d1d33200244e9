import { eq, gte, isNull, lte, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { costRateRecords, timeEntryRecords } from '@contract/records/time';
import { assessmentScope } from '../../access/assessments';
import { costRateScope, timeEntryScope } from '../../access/time';
import { userScope } from '../../access/users';
import type { Work } from '../../platform/context';
import { allOf, lockName, onlyWhere, referenceTo } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { costRates, timeEntries } from '../../schema/time';
import { users } from '../../schema/users';

export const timeEntryResource = defineResource(timeEntryRecords, {
  scope: timeEntryScope,
  computed(actor) {
    // Someone who has left a project keeps their hours, without its names.
    const isVisible = assessmentScope.holds(actor, timeEntries.assessmentId);
    return {
      user: referenceTo(users, timeEntries.userId),
      assessment: onlyWhere(isVisible, referenceTo(assessments, timeEntries.assessmentId)),
      customer: onlyWhere(isVisible, referenceTo(customers, timeEntries.customerId)),
    };
  },
  filterBy: { from: (day: string) => gte(timeEntries.on, day), to: (day: string) => lte(timeEntries.on, day) },
  exported: ['on', 'user', 'customer', 'assessment', 'hours'],
});

async function requireOneRateADay(
  work: Work,
  { id, userId, startsOn = '', currency = '' }: Partial<typeof costRates.$inferSelect>,
): Promise<void> {
  if (userId && (await userScope.load(work, userId)).accountType !== 'staff')
    throw invalid({ userId: t('Choose one of the firm’s people.') });
  await lockName(work.db, 'cost-rates');
  const isSame = allOf(
    userId ? eq(costRates.userId, userId) : isNull(costRates.userId),
    eq(costRates.startsOn, startsOn),
    eq(costRates.currency, currency),
    id !== undefined && ne(costRates.id, id),
  );
  if (await work.db.$count(costRates, isSame))
    throw invalid({ startsOn: t('A rate starts on this day already. Edit that one.') });
}

export const costRateResource = defineResource(costRateRecords, {
  scope: costRateScope,
  computed: () => ({ user: referenceTo(users, costRates.userId) }),
  exported: ['user', 'startsOn', 'currency', 'dayCost'],
  bulk: [],
  beforeCreate: requireOneRateADay,
  beforeUpdate: (work, rate, changes) => requireOneRateADay(work, { ...rate, ...changes }),
});
