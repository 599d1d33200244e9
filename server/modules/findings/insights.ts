import { eq, gt, isNull, lte, not, sql, type SQL } from 'drizzle-orm';
import { findingCalls } from '@contract/calls/findings';
import type { Instant } from '@contract/dates';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import type { Insights } from '@contract/schemas/insights';
import { customerScope } from '../../access/companies';
import { findingScope, hiddenFindings, loadProjectForResults } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { projectScope } from '../../access/projects';
import type { Context } from '../../platform/context';
import { allOf, among, anyOf, rowsOf } from '../../platform/database/sql';
import { read, type Route } from '../../platform/http/route';
import { findings } from '../../schema/findings';
import { findingSpans as spans, markTotals } from '../../schema/insights';
import { instantOf } from './as-of';
import { refreshSpans } from './spans';
import { secondsOf, tally, type MarkCount } from './tally';

const marksOf = (where: SQL, weight: 1 | -1): SQL =>
  sql`select mark, ${sql.raw(String(weight))} * count(*) as count
      from (select unnest(${spans.marks}) as mark from ${spans} where ${where}) marks group by mark`;

function marksOfSome(counted: SQL, moment: Instant): SQL {
  const holdsThen = allOf(lte(spans.startsAt, moment), anyOf(isNull(spans.endsAt), gt(spans.endsAt, moment)));
  return marksOf(allOf(holdsThen, among(spans.findingId, findings.id, counted)), 1);
}

/** Starts from the firm's totals, and takes back what has happened since the moment and what is hidden. */
function marksOfAllBut(hidden: SQL, moment: Instant): SQL {
  const [isLast, hadStarted] = [isNull(spans.endsAt), lte(spans.startsAt, moment)];
  const isHidden = among(spans.findingId, findings.id, hidden);
  const parts = [
    sql`select mark, count from ${markTotals}`,
    marksOf(allOf(isLast, gt(spans.startsAt, moment)), -1),
    marksOf(allOf(isLast, hadStarted, isHidden), -1),
    marksOf(allOf(gt(spans.endsAt, moment), hadStarted, not(isHidden)), 1),
  ];
  return sql.join(parts, sql` union all `);
}

async function insightsOf(context: Context, ts: number | undefined, within?: SQL): Promise<Insights> {
  const moment = instantOf(Math.min(ts ?? Infinity, secondsOf(context.now)));
  const hidden = within ? undefined : hiddenFindings(context.actor);
  const counted = allOf(findingScope.where(context.actor), within);
  await refreshSpans(context, hidden ? undefined : counted);
  const parts = hidden ? marksOfAllBut(hidden, moment) : marksOfSome(counted, moment);
  const marks = await rowsOf<MarkCount>(
    context.db,
    sql`select mark, sum(count)::int as count from (${parts}) parts group by mark having sum(count) <> 0`,
  );
  return tally(marks, moment, (await loadFirm(context.db)).timeZone);
}

const spec = { roles: RESULT_READERS };

export const insightRoutes: Route[] = [
  read(findingCalls['GET /insights'], { ...spec }, async ({ context, query }) => ({
    insights: await insightsOf(context, query.ts),
  })),
  read(
    findingCalls['GET /projects/:id/insights'],
    { ...spec, subject: projectScope },
    async ({ context, params, query }) => {
      const { id } = await loadProjectForResults(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.projectId, id)) };
    },
  ),
  read(
    findingCalls['GET /customers/:id/insights'],
    {
      ...spec,
      subject: customerScope,
    },
    async ({ context, params, query }) => {
      const { id } = await customerScope.load(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.customerId, id)) };
    },
  ),
];
