import { eq, type SQL } from 'drizzle-orm';
import { PROOFREADING_WORKING_DAYS } from '@contract/constants';
import { addWorkingDays, formatDate, instantIn, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import type { ScheduleInput } from '@contract/schemas/assessments';
import { lockAssessmentFor } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { among } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { subscriptionLines, subscriptions } from '../../schema/subscriptions';
import { assessmentResource } from './resource';

const END_OF_WORKING_DAY = 17;

export async function termWarnings(
  { db }: Context,
  id: string,
  { startsOn, endsOn }: Record<'startsOn' | 'endsOn', CalendarDate>,
): Promise<string[]> {
  const paysForIt = among(subscriptionLines.id, assessments.subscriptionLineId, eq(assessments.id, id));
  const [term] = await db
    .select()
    .from(subscriptions)
    .where(among(subscriptions.id, subscriptionLines.subscriptionId, paysForIt));
  if (term && startsOn < term.startsOn)
    return [t('The term that pays for this test begins only on {startsOn}.', { startsOn: formatDate(term.startsOn) })];
  return term && endsOn > term.endsOn
    ? [t('The subscription ends on {endsOn}, before this test does.', { endsOn: formatDate(term.endsOn) })]
    : [];
}

export async function setDates(work: Work, input: Omit<ScheduleInput, 'engineerIds'>): Promise<AssessmentRow> {
  const { assessmentId, startsOn, endsOn, proofreaderId, sourceAddresses } = input;
  const { assessment, stage } = await lockAssessmentFor(work, assessmentId, 'schedule');
  const proofreader = proofreaderId ? await userScope.load(work, proofreaderId) : undefined;
  if (proofreader && !actsAs(proofreader, 'proofreader', 'manager'))
    throw invalid({ proofreaderId: t('{proofreader} does not proofread.', { proofreader: proofreader.name }) });

  const { timeZone } = await loadFirm(work.db);
  const proofreadingDueAt = instantIn(timeZone, addWorkingDays(endsOn, PROOFREADING_WORKING_DAYS), END_OF_WORKING_DAY);
  const changes = { startsOn, endsOn, proofreadingDueAt, proofreaderId, sourceAddresses };
  // New dates or people do not undo a start.
  return assessmentResource.save(
    work,
    assessment,
    assessment.stage === 'testing' ? changes : { ...changes, stage },
    'scheduled',
  );
}

export async function handOverProofreading(work: Work, held: SQL, proofreaderId: string | null): Promise<void> {
  await assessmentResource.saveAll(work, held, { proofreaderId }, 'handed-over');
}
