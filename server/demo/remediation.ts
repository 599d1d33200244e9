import { lt } from 'drizzle-orm';
import { alertWriter } from '../access/alerts';
import { addComment } from '../modules/comments';
import { acceptRisk, assignFinding, recordRetest, requestRetest, watchDates } from '../modules/findings';
import { ALL_ROWS } from '../platform/database/sql';
import { alerts } from '../schema/remediation';
import { adminKeyOf } from './cast';
import type { Engagement, Round } from './engagements';
import type { World } from './world';

/** Days from delivery to the request for a retest, by a finding's place in its report. */
const DAYS_TO_FIX = [3, 22, 51];
const FIXED = 'We repeated the steps in the evidence, and tried variations of them. None works any more.';

async function fix(world: World, id: string, client: string, engineer: string, day: number): Promise<void> {
  await requestRetest(world.as(client, day), id, { note: 'The fix went live this morning.', credentials: '' });
  await recordRetest(world.as(engineer, day + 2), id, { result: 'fixed', evidence: FIXED, locations: [] });
}

/** The findings of a round that has been closed were all fixed before the next one began. */
export async function fixRound(
  world: World,
  { customer }: Engagement,
  assessmentId: string,
  round: Round,
  delivered: number,
): Promise<void> {
  for (const [index, key] of round.findings.entries()) {
    const day = delivered + (DAYS_TO_FIX[index] ?? 0);
    await fix(world, world.id(`${assessmentId}.${key}`), adminKeyOf(customer), round.engineer, day);
  }
}

/** What is going on in the rounds that were delivered lately. */
export async function addRemediation(world: World): Promise<void> {
  const finding = (round: string, key: string): string => world.id(`${world.id(round)}.${key}`);
  const say = (who: string, day: number, id: string, text: string, internal = false): Promise<unknown> =>
    addComment(world.as(who, day), id, { text, internal });

  await fix(world, finding('fernhill-external.round1', 'defaultPassword'), 'fernhill-admin', 'third-engineer', -98);
  await fix(world, finding('fernhill-external.round1', 'exposedRepository'), 'fernhill-admin', 'third-engineer', -61);
  await acceptRisk(world.as('fernhill-admin', -55), finding('fernhill-external.round1', 'oldTls'), {
    reason: 'The library kiosks cannot speak anything newer. They are being replaced over the summer.',
  });
  await fix(world, finding('juniper-cloud.round1', 'publicBucket'), 'juniper-admin', 'second-engineer', -57);
  await requestRetest(world.as('juniper-admin', -2), finding('juniper-cloud.round1', 'roleEscalation'), {
    note: 'The deployment role can no longer pass other roles. Please check both accounts.',
    credentials: '',
  });

  const xss = finding('alder-web.round3', 'storedXss');
  await assignFinding(world.as('customer-admin', -6), xss, { assigneeId: world.id('customer-member') });
  await say('customer-member', -4, xss, '@Elena Varga would a content security policy be enough on its own?');
  await say('engineer', -3, xss, 'It limits the harm, but the text must still be encoded where it is shown.');
  await say('engineer', -3, xss, 'At the retest, check the staff view too. It uses the same template.', true);

  const work = world.asSystem(0);
  await watchDates(work);
  // The past fills the inboxes, and sends no mail.
  await alertWriter.touchMany(work.db, ALL_ROWS, { mail: null });
  await alertWriter.touchMany(work.db, lt(alerts.createdAt, world.asSystem(-5).now), { read: true });
}
