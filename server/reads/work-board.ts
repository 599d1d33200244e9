import { eq, sum } from 'drizzle-orm';
import { workflowCalls } from '@contract/calls/workflows';
import { actsAs } from '@contract/roles';
import { BOARD_ROLES, BOARD_TABS, QUOTED_STATUSES, STAGES_OF_TAB, type BoardCounts } from '@contract/work-board';
import { assessmentScope } from '../access/assessments';
import { assessmentResource } from '../modules/assessments';
import { quoteResource } from '../modules/quotes';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { assessments } from '../schema/assessments';
import { orderItems } from '../schema/orders';

/** Counted by the lists themselves, so that a tab's number is that of its rows. */
async function countTabs(context: Context, { q, ...filters }: Record<string, unknown>): Promise<BoardCounts> {
  const counts = {} as BoardCounts;
  for (const tab of BOARD_TABS) {
    const count = async (more: object): Promise<number> => {
      const query = { q, limit: '1', ...more };
      if (tab === 'quoted') return (await quoteResource.list(context, { ...query, status: QUOTED_STATUSES })).count;
      return (await assessmentResource.list(context, { ...filters, ...query, stage: STAGES_OF_TAB[tab] })).count;
    };
    const all = await count({});
    const canBeLate = all > 0 && tab !== 'quoted' && tab !== 'closed' && actsAs(context.actor, 'manager');
    counts[tab] = { all, late: canBeLate ? await count({ late: 'true' }) : 0 };
  }
  return counts;
}

/** Services that are tested together add up their days. */
async function soldDays({ db, actor }: Context): Promise<Record<string, number>> {
  const rows = await db
    .select({ id: assessments.id, days: sum(orderItems.days).mapWith(Number) })
    .from(assessments)
    .innerJoin(orderItems, eq(orderItems.assessmentId, assessments.id))
    .where(allOf(eq(assessments.stage, 'unscheduled'), assessmentScope.where(actor)))
    .groupBy(assessments.id);
  return Object.fromEntries(rows.map((row) => [row.id, row.days]));
}

export const workBoardRead: Module = {
  routes: [
    read(
      workflowCalls['GET /workflows/projectmanagement'],
      {
        roles: BOARD_ROLES,
      },
      async ({ context, query }) => ({ counts: await countTabs(context, query) }),
    ),
    read(
      workflowCalls['GET /workflows/solddays'],
      {
        roles: BOARD_ROLES,
      },
      async ({ context }) => ({ days: await soldDays(context) }),
    ),
  ],
};
