import { eq, sum } from 'drizzle-orm';
import { z } from 'zod';
import { actsAs } from '@contract/roles';
import { BOARD_ROLES, BOARD_TABS, QUOTED_STATUSES, STAGES_OF_TAB, type BoardCounts } from '@contract/work-board';
import { assessmentScope } from '../access/assessments';
import { subscriptionScope } from '../access/sales';
import { assessmentResource } from '../modules/assessments';
import { quoteResource } from '../modules/quotes';
import type { Context } from '../platform/context';
import { allOf, anyOf } from '../platform/database/sql';
import { read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { assessments } from '../schema/assessments';
import { subscriptionLines as lines, subscriptions } from '../schema/subscriptions';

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

/** Services that share a project share its assessments, so their days add up. */
async function soldDays({ db, actor }: Context): Promise<Record<string, number>> {
  const { id, stage, subscriptionLineId } = assessments;
  const rows = await db
    .select({ id, days: sum(lines.days).mapWith(Number) })
    .from(assessments)
    .innerJoin(
      lines,
      allOf(
        eq(lines.projectId, assessments.projectId),
        anyOf(eq(lines.id, subscriptionLineId), eq(lines.leadLineId, subscriptionLineId)),
      ),
    )
    .innerJoin(subscriptions, eq(subscriptions.id, lines.subscriptionId))
    .where(allOf(eq(stage, 'unscheduled'), assessmentScope.where(actor), subscriptionScope.where(actor)))
    .groupBy(id);
  return Object.fromEntries(rows.map((row) => [row.id, row.days]));
}

export const workBoardFlow: Module = {
  routes: [
    read(
      '/workflows/projectmanagement',
      {
        summary: 'How much work is on each tab of project management. Takes the filters of the assessments list',
        roles: BOARD_ROLES,
        query: z.looseObject({ q: z.string().optional() }),
        reply: { counts: z.record(z.enum(BOARD_TABS), z.object({ all: z.int(), late: z.int() })) },
      },
      async ({ context, query }) => ({ counts: await countTabs(context, query) }),
    ),
    read(
      '/workflows/solddays',
      {
        summary: 'The days that were sold for each unscheduled assessment, by its id',
        roles: BOARD_ROLES,
        reply: { days: z.record(z.string(), z.number()) },
      },
      async ({ context }) => ({ days: await soldDays(context) }),
    ),
  ],
};
