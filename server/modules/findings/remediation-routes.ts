import { remediationCalls } from '@contract/calls/remediation';
import { t } from '@contract/i18n';
import { findingLifecycle, FIXERS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import { findingScope } from '../../access/findings';
import { retestScope } from '../../access/remediation';
import type { Work } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { historyOf } from './history';
import { findingResource } from './resource';
import { retestResource } from './retest-resource';
import { assignRetest, recordRetest, requestRetest, retestersOf, revealCredentials } from './retests';
import { acceptRisk, assignFinding, markWrong, restoreFinding } from './status';

const { moves } = findingLifecycle;

/** A move on several findings, which changes all of them or none. */
async function onEach<Body extends { ids: string[] }>(
  work: Work,
  body: Body,
  move: (work: Work, id: string, body: Body) => Promise<unknown>,
): Promise<{ count: number }> {
  const picked = await findingScope.loadAll(work, body.ids);
  // In the order of every other lock on findings.
  for (const { id, reference } of picked.toSorted((a, b) => a.number - b.number)) {
    await move(work, id, body).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      const [problem = error.message] = Object.values(error.extra.fields ?? {}) as string[];
      throw new ApiError(
        error.status,
        error.code,
        t('Nothing was changed. {reference}: {problem}', { reference, problem }),
      );
    });
  }
  return { count: picked.length };
}

export const remediationRoutes: Route[] = [
  recordCommand(findingResource, remediationCalls['POST /findings/:id/assign'], { roles: FIXERS }, assignFinding),
  command(remediationCalls['POST /bulk/findings/assign'], { roles: FIXERS }, ({ work, body }) =>
    onEach(work, body, assignFinding),
  ),
  recordCommand(
    findingResource,
    remediationCalls['POST /findings/:id/request-retest'],
    { roles: FIXERS },
    requestRetest,
  ),
  command(remediationCalls['POST /bulk/findings/request-retest'], { roles: FIXERS }, ({ work, body }) =>
    onEach(work, body, requestRetest),
  ),
  recordCommand(
    findingResource,
    remediationCalls['POST /findings/:id/accept'],
    { roles: moves.accept.who },
    acceptRisk,
  ),
  command(remediationCalls['POST /bulk/findings/accept'], { roles: moves.accept.who }, ({ work, body }) =>
    onEach(work, body, acceptRisk),
  ),
  recordCommand(findingResource, remediationCalls['POST /findings/:id/record-retest'], { roles: TEAM }, recordRetest),
  recordCommand(findingResource, remediationCalls['POST /findings/:id/false-positive'], { roles: TEAM }, markWrong),
  recordCommand(findingResource, remediationCalls['POST /findings/:id/restore'], { roles: TEAM }, restoreFinding),
  read(
    remediationCalls['GET /findings/:id/history'],
    {
      roles: findingResource.declaration.readers,
      subject: findingScope,
    },
    async ({ context, params }) => ({ history: await historyOf(context, params.id) }),
  ),
  // The search of everything would only repeat the findings.
  { ...listRoute(retestResource), lists: undefined },
  read(
    remediationCalls['GET /retests/:id/engineers'],
    { roles: TEAM, subject: retestScope },
    async ({ context, params }) => ({
      engineers: await retestersOf(context, await retestScope.load(context, params.id)),
    }),
  ),
  recordCommand(retestResource, remediationCalls['POST /retests/:id/assign'], { roles: TEAM }, assignRetest),
  command(
    remediationCalls['POST /retests/:id/reveal'],
    {
      roles: ['engineer'],
      subject: retestScope,
    },
    async ({ work, params }) => ({ secret: await revealCredentials(work, params.id) }),
  ),
];
