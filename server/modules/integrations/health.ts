import { eq, type SQL } from 'drizzle-orm';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { mailUsers } from '../../access/people';
import { isAdminOf, THE_FIRM } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { loggable } from '../../platform/errors';
import type { Job } from '../../platform/jobs/job';
import { deliveries, integrations, type IntegrationRow } from '../../schema/integrations';
import { ServiceProblem } from './calls';
import { kindOf } from './kinds';
import { deliveryResource } from './resource';

const LONGEST_REST_MS = 5 * MINUTE_MS;

/** About 5 s, 20 s, 80 s and so on, up to six hours. */
export function backoffMs(attempts: number): number {
  return Math.round(Math.min(5000 * 4 ** (attempts - 1), 6 * HOUR_MS) * (0.8 + 0.2 * Math.random()));
}

export function asProblem({ runtime }: Context, error: unknown): ServiceProblem {
  if (error instanceof ServiceProblem) return error;
  runtime.log.error({ err: loggable(error) }, 'An integration failed');
  return new ServiceProblem(
    'outage',
    t('The portal failed while doing this, and will try again. If it lasts, tell its operator.'),
  );
}

export async function setState({ db }: Context, id: string, changes: Partial<IntegrationRow>): Promise<void> {
  await db.update(integrations).set(changes).where(eq(integrations.id, id));
}

/** Ends the backoff of everything that waits. */
export async function hurry({ db, now }: Work, id: string): Promise<void> {
  await deliveryResource.touch(db, allOf(eq(deliveries.integrationId, id), eq(deliveries.status, 'waiting')), {
    dueAt: now,
  });
}

export async function noteSuccess(work: Work, row: IntegrationRow): Promise<void> {
  const restsUntil = addMilliseconds(work.now, kindOf(row).gapMs);
  await setState(work, row.id, { problem: '', failingSince: null, toldAt: null, workedAt: work.now, restsUntil });
  if (row.failingSince) await hurry(work, row.id);
  if (row.problem || !row.workedAt) await work.record('integration.working', row);
}

export async function noteProblem(
  work: Work,
  row: IntegrationRow,
  problem: ServiceProblem,
  delayMs: number,
  { isWatched = false } = {},
): Promise<void> {
  const { trouble, message, waitMs } = problem;
  const { gapMs, switchOffAfterMs = Infinity } = kindOf(row);
  const failingMs = Date.parse(work.now) - Date.parse(row.failingSince ?? work.now);
  const needsAdmin = trouble === 'setup' || trouble === 'refused' || (trouble === 'outage' && failingMs >= DAY_MS);
  if (needsAdmin && !row.toldAt && !isWatched && switchOffAfterMs === Infinity) {
    await setState(work, row.id, { toldAt: work.now });
    await work.record('integration.needs-admin', row);
  }
  if (trouble === 'later' || trouble === 'refused' || trouble === 'gone')
    return setState(work, row.id, { restsUntil: addMilliseconds(work.now, gapMs) });
  const failingSince = row.failingSince ?? work.now;
  const givesUp = trouble === 'closed' || failingMs >= switchOffAfterMs;
  const restsUntil = addMilliseconds(work.now, Math.max(waitMs, Math.min(delayMs, LONGEST_REST_MS)));
  await setState(work, row.id, { problem: message, failingSince, restsUntil, ...(givesUp && { enabled: false }) });
  if (givesUp && row.enabled) await work.record('integration.switched-off', row);
  else if (message !== row.problem) await work.record('integration.failing', row);
}

const adminsOf = ({ customerId }: IntegrationRow): SQL =>
  isAdminOf(customerId ? { accountType: 'customer', customerId } : THE_FIRM);

/** Once, until it has worked again or its settings were saved. */
export const mailNeedsAdmin: Job = {
  name: 'mail-integration-needs-admin',
  lane: 'mail',
  on: ['integration.needs-admin'],
  async run(context, { id }) {
    const [row] = await context.db.select().from(integrations).where(eq(integrations.id, id));
    if (!row) return;
    await mailUsers(context, adminsOf(row), () => ({
      subject: t('“{row}” needs your attention', { row: row.name }),
      paragraphs: [
        row.problem || t('A delivery was refused. The log says why.'),
        t('Nothing is lost: what was not sent is kept.'),
      ],
      link: { label: t('Open the integration'), path: `/app/integrations/${id}` },
    }));
  },
};

export const mailSwitchedOff: Job = {
  name: 'mail-integration-switched-off',
  lane: 'mail',
  on: ['integration.switched-off'],
  async run(context, { id }) {
    const [row] = await context.db.select().from(integrations).where(eq(integrations.id, id));
    if (!row || row.enabled) return;
    const { name, problem } = row;
    await mailUsers(context, adminsOf(row), () => ({
      subject: t('“{name}” was switched off for failing', { name }),
      paragraphs: [
        t('The portal has stopped calling “{name}”. {problem}', { name, problem }),
        t('Nothing is lost: what is waiting is sent once you switch it on again.'),
      ],
      link: { label: t('Open the integration'), path: `/app/integrations/${id}` },
    }));
  },
};
