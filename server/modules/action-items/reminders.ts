import { eq, isNull, lt, lte, ne, type SQL } from 'drizzle-orm';
import { addDays, formatDate, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import {
  clientsOf,
  engineersOf,
  mailUsers,
  teamOf,
  wantsProjectMail,
  withAccessOn,
  withRole,
} from '../../access/people';
import type { Context } from '../../platform/context';
import { allOf, among, anyOf, theRow } from '../../platform/database/sql';
import type { Job, Routine } from '../../platform/jobs/job';
import { actionItems, type ActionItemRow } from '../../schema/action-items';
import { assessments } from '../../schema/assessments';
import { users } from '../../schema/users';
import { actionItemResource } from './resource';

const DAYS_AHEAD = 1;
const DAYS_BETWEEN = 7;

/** The day before it is due, the day after, and weekly from then on. */
function needsReminder(today: CalendarDate): SQL {
  const { dueOn, remindedOn, completedAt, assessmentId } = actionItems;
  return allOf(
    isNull(completedAt),
    among(assessmentId, assessments.id, allOf(ne(assessments.stage, 'cancelled'), ne(assessments.stage, 'closed'))),
    lte(dueOn, addDays(today, DAYS_AHEAD)),
    anyOf(
      isNull(remindedOn),
      allOf(lt(dueOn, today), anyOf(lte(remindedOn, dueOn), lte(remindedOn, addDays(today, -DAYS_BETWEEN)))),
    ),
  );
}

export const remindOwners: Routine = {
  name: 'remind-action-item-owners',
  run: (context) =>
    context.transact(async (work) => {
      const { today } = work.actor;
      await actionItemResource.saveAll(work, needsReminder(today), { remindedOn: today }, 'reminded');
    }),
};

/** Its owner while they still work on the project; else its side. */
async function answerableFor({ db, actor: { today } }: Context, item: ActionItemRow): Promise<SQL> {
  const isFirms = item.side === 'firm';
  const side = isFirms ? teamOf(item, today) : clientsOf(item);
  const closest = [
    item.ownerId && allOf(eq(users.id, item.ownerId), side),
    isFirms ? engineersOf(item, today) : allOf(side, withRole('customer-admin')),
  ];
  for (const who of closest) if (who && (await db.$count(users, allOf(who, withAccessOn(today))))) return who;
  return side;
}

export const mailOwner: Job = {
  name: 'mail-action-item',
  lane: 'mail',
  on: ['actionItem.created', 'actionItem.reassigned', 'actionItem.reminded'],
  async run(context, { id, action, actorId }) {
    const { db, actor } = context;
    const [item] = await db.select().from(actionItems).where(eq(actionItems.id, id));
    if (!item || item.completedAt) return;
    const { name } = theRow(await db.select().from(assessments).where(eq(assessments.id, item.assessmentId)));
    const isLate = item.dueOn !== null && item.dueOn < actor.today;
    const reminder = (): string => (isLate ? t('An action item is overdue') : t('An action item is due soon'));
    const due = (): string =>
      item.dueOn
        ? isLate
          ? ` ${t('It was due on {dueOn}.', { dueOn: formatDate(item.dueOn) })}`
          : ` ${t('It is due on {dueOn}.', { dueOn: formatDate(item.dueOn) })}`
        : '';
    // Its title may name a weakness, so it stays in the portal.
    await mailUsers(
      context,
      allOf(await answerableFor(context, item), wantsProjectMail, actorId !== null && ne(users.id, actorId)),
      () => ({
        subject: `${action === 'actionItem.reminded' ? reminder() : t('An action item for you')}: ${name}`,
        paragraphs: [t('An action item of “{name}” is waiting for you.{due}', { name, due: due() })],
        link: { label: t('Open the action items'), path: `/app/assessments/${item.assessmentId}?tab=actions` },
      }),
    );
  },
};
