import { issueToken } from '../modules/auth';
import { addWord } from '../modules/checks';
import { confirmControls, suggestControls } from '../modules/controls';
import { pinComment } from '../modules/desk';
import { askForMoreTime } from '../modules/findings';
import { createIntegration, kindOf } from '../modules/integrations';
import { saveView } from '../modules/views';
import { ENGAGEMENTS } from './engagements';
import { FINDINGS } from './findings';
import { required, type World } from './world';

const SERIOUS = { severity: ['critical', 'high'], status: ['open'] };
const VIEWS = [
  { who: 'manager', list: 'findings', name: 'Serious and still open', filter: SERIOUS, sort: 'severity' },
  { who: 'sales', list: 'quotes', name: 'Waiting for an answer', filter: { status: ['sent'] }, sort: 'validUntil' },
  {
    who: 'customer-admin',
    list: 'findings',
    name: 'Due soon',
    filter: { deadline: ['overdue', 'soon'] },
    sort: 'severity',
  },
];

async function shareViews(world: World): Promise<void> {
  for (const { who, list, name, filter, sort } of VIEWS) {
    const order = sort === 'severity' ? 'DESC' : 'ASC';
    const query = String(new URLSearchParams({ filter: JSON.stringify(filter), sort, order }));
    await saveView(world.as(who, -8), { list: `/app/${list}`, name, query, columns: [], shared: true });
  }
}

/** Only a token's hash is stored, so these open nothing. */
async function issueTokens(world: World): Promise<void> {
  await issueToken(world.as('admin', -20), { name: 'Monthly figures', access: 'read', days: 90 });
  await issueToken(world.as('engineer', -9), { name: 'Command line on my laptop', access: 'full', days: 30 });
  await issueToken(world.as('customer-admin', -6), { name: 'Risk dashboard', access: 'read', days: 90 });
}

/** Switched off and under reserved names, since the demo calls no outside service. */
async function connectServices(world: World): Promise<void> {
  await createIntegration(world.as('customer-admin', 0), kindOf({ kind: 'jira-data-center' }), {
    ...{ name: 'Online banking backlog', enabled: false, projectIds: [world.id('alder-web.project')] },
    settings: { site: 'https://jira.alder.example', token: 'sample-data-opens-nothing', project: 'BANK' },
  });
  await createIntegration(world.as('admin', 0), kindOf({ kind: 'webhook' }), {
    ...{ name: 'Fernhill’s on-call pager', enabled: false, projectIds: [world.id('fernhill-external.project')] },
    ...{ severities: ['critical', 'high'], settings: { url: 'https://hooks.halyard.example/sallyport' } },
  });
}

async function mapControls(world: World): Promise<void> {
  const round = ENGAGEMENTS.find(({ key }) => key === 'alder-web')?.project?.rounds[2];
  const { engineer, starts, findings } = required(round, 'third round');
  for (const key of findings) {
    const id = world.id(`${world.id('alder-web.round3')}.${key}`);
    await confirmControls(world.as(engineer, starts + 4), id, suggestControls([FINDINGS[key].cwe]));
  }
}

async function askForTime(world: World): Promise<void> {
  await askForMoreTime(world.as('customer-member', -1), world.id(`${world.id('alder-web.round3')}.documentAccess`), {
    dueOn: world.date(21),
    reason: 'The fix changes the document service, which is frozen until the next release.',
  });
}

async function proofread(world: World): Promise<void> {
  const assessmentId = world.id('cartwheel-api.round2');
  await pinComment(world.as('proofreader', -1), assessmentId, {
    ...{ findingId: world.id(`${assessmentId}.webhookSsrf`), field: 'impact', quote: 'its credentials' },
    ...{ text: 'Have they been told to replace these? If so, say when.', byModel: false },
  });
  for (const word of ['Northgate', 'Bluepine', 'Brightwell']) await addWord(world.as('proofreader', -30), word);
}

/** What people set up for themselves over time. */
export async function addDailyUse(world: World): Promise<void> {
  for (const add of [shareViews, issueTokens, connectServices, mapControls, askForTime, proofread]) await add(world);
}
