import { inArray } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { Context } from '../../platform/context';
import type { Routine } from '../../platform/jobs/job';
import { integrations, type IntegrationRow } from '../../schema/integrations';
import { connect, secretsOf, whileClaimed } from './connection';
import { asProblem, noteProblem, noteSuccess } from './health';
import { KINDS } from './kinds';
import { freshAccessToken } from './tokens';

const IDLE_DAYS = 7;

function isDue({ runtime, now }: Context, row: IntegrationRow): boolean {
  const { refreshToken, renewAt = '', triedAt = '' } = secretsOf(runtime, row);
  const daysAgo = (days: number): string => addMilliseconds(now, -days * DAY_MS);
  return refreshToken !== undefined && renewAt < daysAgo(IDLE_DAYS) && triedAt < daysAgo(1);
}

async function renew(context: Context, row: IntegrationRow): Promise<void> {
  const connection = await connect(context, row);
  await connection.saveSecrets({ triedAt: context.now });
  try {
    await freshAccessToken(connection);
    if (row.problem) await context.transact((work) => noteSuccess(work, row));
  } catch (error) {
    await context.transact((work) => noteProblem(work, row, asProblem(context, error), 0));
  }
}

/** An unused refresh token lapses, at Atlassian in 90 days and at GitHub in six months. Tests are often a year apart. */
export const keepConsentsAlive: Routine = {
  name: 'keep-consents-alive',
  async run(context) {
    const kinds = KINDS.flatMap(({ key, consent }) => (consent ? key : []));
    for (const row of await context.db.select().from(integrations).where(inArray(integrations.kind, kinds)))
      if (isDue(context, row)) await whileClaimed(context, row.id, (claimed) => renew(context, claimed));
  },
};
