import { eq } from 'drizzle-orm';
import { capacityCalls } from '@contract/calls/capacity';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import type { WorkPattern, WorkPatternChanges } from '@contract/schemas/capacity';
import { serviceScope } from '../../access/catalog';
import { userScope } from '../../access/users';
import type { Work } from '../../platform/context';
import { ApiError, conflict } from '../../platform/errors';
import { holidayRegions, requireHolidayRegion } from '../../platform/holidays';
import { command, read, type Route } from '../../platform/http/route';
import { workPatterns } from '../../schema/time';

export type Pattern = WorkPattern & { version: number };
export const USUAL_PATTERN: Pattern = { version: 0, region: '', week: [1, 1, 1, 1, 1, 0, 0], skills: [] };

export async function setWorkPattern(
  work: Work,
  userId: string,
  { version, ...changes }: WorkPatternChanges,
): Promise<Pattern> {
  const user = await userScope.lock(work, userId);
  if (!holdsRole(user, 'engineer')) throw conflict(t('{user} is not an engineer.', { user: user.name }));
  await requireHolidayRegion('region', changes.region);
  await serviceScope.loadAll(work, changes.skills ?? []);
  const [before = USUAL_PATTERN] = await work.db.select().from(workPatterns).where(eq(workPatterns.userId, userId));
  if (version !== undefined && version !== before.version)
    throw new ApiError(409, 'stale-version', t('Someone changed this while you had it open. Open it again.'));
  const pattern = { ...before, ...changes, userId, version: before.version + 1 };
  await work.db.insert(workPatterns).values(pattern).onConflictDoUpdate({ target: workPatterns.userId, set: pattern });
  await work.record('user.work-pattern-changed', user, Object.keys(changes));
  return pattern;
}

export const patternRoutes: Route[] = [
  command(
    capacityCalls['POST /users/:id/workpattern'],
    { roles: ['manager'], subject: userScope },
    async ({ work, params, body }) => ({
      pattern: await setWorkPattern(work, params.id, body),
    }),
  ),
  read(capacityCalls['GET /holidayregions'], { roles: ['manager'] }, async () => ({ regions: await holidayRegions() })),
];
