import { eq } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditEntries } from '@server/platform/audit';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, day, database } = portal;

// The product's rules, written out again here so that a slip in the lifecycle table cannot hide itself.

interface Model {
  stage: string;
  signed: boolean;
  heldBy?: string;
  submitter?: string;
}
interface Move {
  who: string[];
  from: string[];
  audit: string;
  path?: string;
  body?: object;
  /** The status of a refusal that role and stage do not explain. */
  barred?: (model: Model, caller: string) => number | false;
  then: (model: Model, caller: string) => Partial<Model>;
}

const MANAGERS = ['admin', 'manager'];
const TEAM = [...MANAGERS, 'engineer'];
const REVIEWERS = [...MANAGERS, 'proofreader'];
const EARLY = ['unscheduled', 'scheduled', 'testing'];
const STRANGERS = ['second-engineer', 'customer-member', 'other-vendor-admin', 'other-customer-admin'];
const CALLERS = [...TEAM, 'proofreader', 'customer-admin', 'sales', 'vendor-admin', ...STRANGERS];
const to = (stage: string) => () => ({ stage });

const MOVES: Record<string, Move> = {
  schedule: {
    who: MANAGERS,
    from: EARLY,
    audit: 'scheduled',
    then: ({ stage }) => ({ stage: stage === 'testing' ? stage : 'scheduled' }),
  },
  authorize: {
    who: ['customer-admin'],
    from: ['scheduled', 'testing'],
    audit: 'authorized',
    then: () => ({ signed: true }),
  },
  start: {
    who: TEAM,
    from: ['scheduled'],
    audit: 'started',
    barred: ({ signed, heldBy }) => (!signed || !!heldBy) && 409,
    then: to('testing'),
  },
  submit: {
    who: TEAM,
    from: ['testing'],
    audit: 'submitted',
    barred: ({ heldBy }) => !!heldBy && 409,
    then: (_, submitter) => ({ stage: 'draft', submitter }),
  },
  approve: {
    who: REVIEWERS,
    from: ['draft'],
    audit: 'approved',
    path: 'review',
    body: { approve: true },
    barred: ({ submitter }, caller) => submitter === caller && 403,
    then: to('delivered'),
  },
  reject: {
    who: REVIEWERS,
    from: ['draft'],
    audit: 'rejected',
    path: 'review',
    body: { approve: false, reason: 'Reason' },
    then: to('testing'),
  },
  close: { who: MANAGERS, from: ['delivered'], audit: 'closed', then: to('closed') },
  correct: { who: MANAGERS, from: ['delivered', 'closed'], audit: 'reopened', then: to('testing') },
  cancel: { who: MANAGERS, from: EARLY, audit: 'cancelled', then: () => ({ stage: 'cancelled', heldBy: undefined }) },
  hold: {
    who: [...MANAGERS, 'customer-admin'],
    from: EARLY,
    audit: 'held',
    body: { reason: 'Reason' },
    barred: ({ heldBy }, caller) => !!heldBy && (caller !== 'customer-admin' || heldBy === caller) && 409,
    then: (_, heldBy) => ({ heldBy }),
  },
  resume: {
    who: MANAGERS,
    from: EARLY,
    audit: 'resumed',
    barred: ({ heldBy }) => !heldBy && 409,
    then: () => ({ heldBy: undefined }),
  },
};
const NAMES = Object.keys(MOVES);

/** The statuses that may answer. Someone who cannot see the record gets 404 in place of any other refusal. */
function expected(move: Move, model: Model, caller: string) {
  if (STRANGERS.includes(caller)) return [404];
  if (!move.who.includes(caller)) return ['proofreader', 'engineer'].includes(caller) ? [403, 404] : [403];
  if (caller === 'engineer' && model.stage === 'unscheduled') return [404];
  if (!move.from.includes(model.stage)) return ['proofreader', 'engineer'].includes(caller) ? [404, 409] : [409];
  return [move.barred?.(model, caller) || 200];
}

test('of random moves by random roles, only the allowed ones succeed, and each is audited', async () => {
  const assessment = await make.assessment({ customerId: id('alder'), stage: 'unscheduled' });
  const clients = Object.fromEntries(await Promise.all(CALLERS.map(async (caller) => [caller, await as(caller)])));
  const plan = { assessmentId: assessment.id, startsOn: day(), endsOn: day(4), engineerIds: [id('engineer')] };
  const audited = async () =>
    (
      await database.db
        .select()
        .from(auditEntries)
        .where(eq(auditEntries.recordId, assessment.id))
        .orderBy(auditEntries.sequence)
    )
      .filter(({ action }) => action.startsWith('assessment.'))
      .map(({ action, actorId }) => ({ action, actorId }));
  const [made, refusals] = [new Set<string>(), new Set<number>()];

  // Half of the steps are drawn from the open moves that lead on, or few walks would get as far as closing.
  const step = fc.record({ isGuided: fc.boolean(), move: fc.nat(999), caller: fc.nat(999) });
  const walks = fc.sample(fc.array(step, { minLength: 50, maxLength: 50 }), { seed: 5, numRuns: 8, unbiased: true });
  for (const walk of walks) {
    await database.rolledBack(async () => {
      let model: Model = { stage: 'unscheduled', signed: false };
      for (const [index, pick] of walk.entries()) {
        const detour = model.stage === 'delivered' ? 'correct' : 'cancel';
        const open = NAMES.filter((name) => MOVES[name]!.from.includes(model.stage) && name !== detour);
        const names = pick.isGuided && open.length > 0 ? open : NAMES;
        const name = names[pick.move % names.length]!;
        const move = MOVES[name]!;
        const callers = pick.isGuided ? move.who : CALLERS;
        const caller = callers[pick.caller % callers.length]!;

        const before = await audited();
        const { status, body } = await (name === 'schedule'
          ? clients[caller].post(`/projects/${assessment.projectId}/schedule`, plan)
          : clients[caller].post(
              `${assessment.path}/${move.path ?? name}`,
              name === 'authorize' ? { name: `Signer ${index}` } : move.body,
            ));
        const story = `${caller} tries ${name} on ${JSON.stringify(model)}`;
        expect(expected(move, model, caller), story).toContain(status);
        if (status === 409) expect(body.message, story).toContain(model.stage);
        const entries = status === 200 ? [{ action: `assessment.${move.audit}`, actorId: id(caller) }] : [];
        expect((await audited()).slice(before.length), story).toEqual(entries);
        if (status !== 200) {
          refusals.add(status);
          continue;
        }
        made.add(name);
        model = { ...model, ...move.then(model, caller) };
        expect(body.assessment, story).toMatchObject({ stage: model.stage, onHold: !!model.heldBy });
      }
      expect((await clients.manager.read(assessment.path)).assessment.stage).toBe(model.stage);
    });
  }
  expect([...made].sort()).toEqual(NAMES.toSorted());
  expect([...refusals].sort()).toEqual([403, 404, 409]);
});

test('the slower of two approvers is told who approved', async () => {
  const { path } = await make.assessment({ stage: 'draft' });
  const other = await make.user('/users', ['proofreader']);
  const people = [id('proofreader'), other.id];
  const clients = await Promise.all(people.map(as));
  const replies = await Promise.all(clients.map((client) => client.post(`${path}/review`, { approve: true })));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 409]);
  const first = replies.findIndex(({ status }) => status === 200);
  const { name } = (await (await as('admin')).read(`/users/${people[first]}`)).user;
  expect(replies[1 - first]!.body.message).toContain(`${name} has already approved this report.`);
  expect((await clients[1 - first]!.get(path)).status).toBe(404);
});
