import { z } from 'zod';
import { findingLifecycle, FIXERS } from '@contract/lifecycles/findings';
import { LIMITS } from '@contract/limits';
import { TEAM } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { Assignment, Explanation, HistoryEntry, RetestRequest, RetestResult } from '@contract/schemas/remediation';
import { findingScope } from '../../access/findings';
import { retestScope } from '../../access/remediation';
import type { Work } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { historyOf } from './history';
import { findingResource } from './resource';
import { assignRetest, recordRetest, requestRetest, retestResource, revealCredentials } from './retests';
import { acceptRisk, assignFinding, markWrong, restoreFinding } from './status';

const { moves } = findingLifecycle;
const Several = z.object({ ids: z.array(Id).min(1).max(LIMITS.listRows) });

/** A move on one finding, and the same move on several, where it changes all of them or none. */
function withBulk<Body extends object>(
  name: string,
  spec: { summary: string; roles: Route['roles']; body: z.ZodType<Body> },
  run: (work: Work, id: string, body: Body) => Promise<{ id: string }>,
): Route[] {
  const body = z.intersection(spec.body, Several);
  return [
    recordCommand(findingResource, `/findings/:id/${name}`, spec, run),
    command(
      `/bulk/findings/${name}`,
      { ...spec, summary: `${spec.summary}, for several at once`, body, reply: { count: z.int() } },
      async ({ work, body: input }) => {
        const picked = await findingScope.loadAll(work, input.ids);
        // In the order of every other lock on findings.
        for (const { id, reference } of picked.toSorted((a, b) => a.number - b.number)) {
          await run(work, id, input).catch((error: unknown) => {
            if (!(error instanceof ApiError)) throw error;
            const [problem = error.message] = Object.values(error.extra.fields ?? {}) as string[];
            throw new ApiError(error.status, error.code, `Nothing was changed. ${reference}: ${problem}`);
          });
        }
        return { count: picked.length };
      },
    ),
  ];
}

export const remediationRoutes: Route[] = [
  ...withBulk('assign', { summary: 'Assign a finding', roles: FIXERS, body: Assignment }, assignFinding),
  ...withBulk('request-retest', { summary: 'Request a retest', roles: FIXERS, body: RetestRequest }, requestRetest),
  ...withBulk(
    'accept',
    { summary: 'Accept the risk for a time', roles: moves.accept.who, body: Explanation },
    acceptRisk,
  ),
  recordCommand(
    findingResource,
    '/findings/:id/record-retest',
    { summary: 'Record the result of a retest', roles: TEAM, body: RetestResult },
    recordRetest,
  ),
  recordCommand(
    findingResource,
    '/findings/:id/false-positive',
    { summary: 'Mark a finding as wrong', roles: TEAM, body: Explanation },
    markWrong,
  ),
  recordCommand(
    findingResource,
    '/findings/:id/restore',
    { summary: 'Undo marking it as wrong', roles: TEAM },
    restoreFinding,
  ),
  read(
    '/findings/:id/history',
    {
      summary: "A finding's history",
      roles: findingResource.declaration.readers,
      subject: findingScope,
      reply: { history: z.array(HistoryEntry) },
    },
    async ({ context, params }) => ({ history: await historyOf(context, params.id) }),
  ),
  // The search of everything would only repeat the findings.
  { ...listRoute(retestResource), lists: undefined },
  recordCommand(
    retestResource,
    '/retests/:id/assign',
    { summary: 'Give a retest to an engineer', roles: TEAM, body: Assignment },
    assignRetest,
  ),
  command(
    '/retests/:id/reveal',
    {
      summary: "Read a retest's credentials. Each view is logged",
      roles: ['engineer'],
      subject: retestScope,
      reply: { secret: z.string() },
    },
    async ({ work, params }) => ({ secret: await revealCredentials(work, params.id) }),
  ),
];
