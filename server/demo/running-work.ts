import { eq } from 'drizzle-orm';
import { addDays, addWorkingDays } from '@contract/dates';
import { endStatusUpdate } from '../flows/delivery/publish-status-update';
import { addBooking } from '../flows/scheduling/book-days';
import { completeActionItem, createActionItem } from '../modules/action-items';
import { tickStep } from '../modules/assessments';
import { handOverCredential } from '../modules/credentials';
import { attachFinding, openStatusUpdate } from '../modules/status-updates';
import { checklistSteps } from '../schema/preparation';
import { keepNotes } from './notebook';
import type { World } from './world';

const RUNNING = [
  { key: 'alder-external', engineer: 'engineer', client: 'customer-admin', next: 'exposedRepository' },
  { key: 'brightwell-api', engineer: 'second-engineer', client: 'other-customer-admin', next: 'massAssignment' },
];

async function runTest(world: World, { key, engineer, client, next }: (typeof RUNNING)[number]): Promise<void> {
  const id = world.id(`${key}.round1`);
  await handOverCredential(world.as(client, -2), id, {
    label: 'Standard test account',
    secret: 'User: sample.tester\nPassword: sample data, opens nothing',
  });
  const allow = await createActionItem(world.as('manager', -4), id, {
    title: 'Allow the testers’ addresses through the firewall',
    ownerId: world.id(client),
    dueOn: world.date(-2),
  });
  await completeActionItem(world.as(client, -2), id, allow.id);
  await createActionItem(world.as(engineer, -1), id, {
    title: 'Send a second account with administrator rights',
    details: 'We need it to test what one role can do to another.',
    ownerId: world.id(client),
    dueOn: world.date(2),
  });
  await createActionItem(world.as('manager', -1), id, {
    title: 'Book the closing call',
    ownerId: world.id(engineer),
    dueOn: world.date(4),
  });

  const work = world.as(engineer, -1);
  const steps = await work.db
    .select()
    .from(checklistSteps)
    .where(eq(checklistSteps.assessmentId, id))
    .orderBy(checklistSteps.position)
    .limit(2);
  for (const step of steps) await tickStep(work, step.id, { state: 'done' });
  await keepNotes(work, id);
  const first = await openStatusUpdate(work, id, {
    title: 'Testing has started',
    summary: 'We can reach every target and the test account works. Mapping is done, and manual testing comes next.',
  });
  await endStatusUpdate(work, first.id);
  const second = await openStatusUpdate(world.as(engineer, 0), id, {
    title: 'A finding that should not wait for the report',
    summary: 'We have confirmed one weakness that is worth fixing this week. The rest of the test is on schedule.',
  });
  await attachFinding(world.as(engineer, 0), second.id, {
    findingId: world.id(`${id}.${next}`),
    details: 'We reproduced it twice. Tell us when it is fixed and we will retest it the same day.',
  });
}

async function fillCalendar(world: World): Promise<void> {
  const work = world.as('manager', -3);
  const leaveStarts = addWorkingDays(world.date(12), 1);
  const leave = { startsOn: leaveStarts, endsOn: addDays(leaveStarts, 6) };
  await addBooking(work, { kind: 'leave', userId: world.id('third-engineer'), ...leave });
  const startsOn = addWorkingDays(world.date(-1), 5);
  await addBooking(work, {
    ...{ kind: 'reporting', startsOn, endsOn: addWorkingDays(startsOn, 1) },
    userId: world.id('second-engineer'),
    assessmentId: world.id('brightwell-api.round1'),
  });
}

/** Checklists, credentials, action items and status updates for the tests under way, and bookings around them. */
export async function addRunningWork(world: World): Promise<void> {
  for (const test of RUNNING) await runTest(world, test);
  await fillCalendar(world);
}
