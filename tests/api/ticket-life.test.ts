import { describe, expect, test } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import { forThisTest, integrating, ON_LOOPBACK } from '../support/integrations';
import { openPortal } from '../support/portal';
import { azureStandIn } from '../support/services/azure-devops';
import { githubStandIn } from '../support/services/github';
import { gitlabStandIn } from '../support/services/gitlab';
import { jiraStandIn } from '../support/services/jira';
import { serviceNowStandIn } from '../support/services/servicenow';

const portal = await openPortal(ON_LOOPBACK);
const { customer, engineer, connect, publish, republish, settle, statusOf, now } = await integrating(portal);
const ticketOf = async ({ id }: { id: string }) => (await customer.read(`/findings/${id}/tickets`)).tickets[0];
const retest = ({ id }: { id: string }, result: string) =>
  engineer.must(`/findings/${id}/record-retest`, { result, evidence: 'Tried on /v2.' });

const jira = (isDataCenter: boolean) => async () => {
  const service = await forThisTest(jiraStandIn(now, isDataCenter));
  const close = (resolution?: string) => Object.assign(service.issues[0]!, { category: 'done', resolution });
  return {
    ...{ service, creation: /POST .*issue$/, remark: /POST .*comment$/, critical: '1' },
    all: () =>
      service.issues.map(({ category, comments, fields }) => [
        category === 'done',
        comments.length,
        fields.priority.id,
      ]),
    ...{ close: () => close('Fixed'), decline: () => close('Won’t Do'), remove: () => service.issues.shift() },
  };
};

/** Each service's way of doing what a developer does. `all` gives whether a ticket is closed, its comments and its priority. */
const TRACKERS = {
  jira: jira(false),
  'jira-data-center': jira(true),
  async github() {
    const service = await forThisTest(githubStandIn(now));
    const close = (state_reason: string) => service.change(1, { state: 'closed', state_reason });
    return {
      ...{ service, creation: /POST .*issues$/, remark: /POST .*comments$/, critical: 'severity: critical' },
      all: () =>
        service.issues.map(({ state, comments, labels }) => [state === 'closed', comments.length, labels.at(-1).name]),
      ...{
        close: () => close('completed'),
        decline: () => close('not_planned'),
        remove: () => (service.issues[0].isDeleted = true),
      },
    };
  },
  async gitlab() {
    const service = await forThisTest(gitlabStandIn());
    const close = (closed_as_duplicate_of: string | null) =>
      Object.assign(service.issues[0], { state: 'closed', _links: { closed_as_duplicate_of } });
    return {
      ...{ service, creation: /POST .*issues$/, remark: /POST .*notes$/, critical: 'severity::1' },
      all: () =>
        service.issues.map(({ state, notes, labels }) => [state === 'closed', notes.length, labels.slice(1).join()]),
      ...{
        close: () => close(null),
        decline: () => close('https://gitlab.example/1'),
        remove: () => (service.issues[0].isDeleted = true),
      },
    };
  },
  async 'azure-devops'() {
    const service = await forThisTest(azureStandIn());
    const close = (reason: string) =>
      Object.assign(service.items[0].fields, { 'System.State': 'Resolved', 'System.Reason': reason });
    return {
      ...{ service, creation: /POST .*Bug$/, remark: /POST .*comments$/, critical: 1 },
      all: () =>
        service.items.map(({ fields, comments }) => [
          fields['System.State'] !== 'New',
          comments.length,
          fields['Microsoft.VSTS.Common.Priority'],
        ]),
      ...{
        close: () => close('Fixed'),
        decline: () => close('As Designed'),
        remove: () => (service.items[0].isDeleted = true),
      },
    };
  },
  async servicenow() {
    const service = await forThisTest(serviceNowStandIn());
    const close = (close_code: string) =>
      Object.assign(service.rows[0], { state: '6', close_code, close_notes: 'Done' });
    return {
      ...{ service, creation: /POST/, remark: /PATCH/, critical: '1/1' },
      all: () =>
        service.rows.map(({ state, notes, impact, urgency }) => [state === '6', notes.length, `${impact}/${urgency}`]),
      ...{
        close: () => close('Solution provided'),
        decline: () => close('Known error'),
        remove: () => (service.rows[0].isDeleted = true),
      },
    };
  },
};

describe.each(Object.entries(TRACKERS))('%s', (kind, start) => {
  test('one ticket lives from publication to fix, although replies are lost', async () => {
    const { service, creation, remark, critical, all, close, decline } = await start();
    const link = await connect(kind, service.settings);
    expect((await link.test()).success).toBe(true);
    service.failNext(creation, 'lose');
    const finding = await publish({
      description: `/close\n\n${'Long. '.repeat(900)}`,
      remediation: 'Bind the values.',
    });
    await settle(2 * MINUTE_MS);
    await engineer.must(`/findings/${finding.id}`, { severity: 'critical' });
    await republish(finding.id);
    expect(all()).toEqual([[false, 0, critical]]);
    expect(service.calls.find(({ line }) => creation.test(line))!.raw).toContain('Bind the values.');

    decline();
    await settle(5 * MINUTE_MS);
    expect([(await ticketOf(finding)).state, await statusOf(finding)]).toEqual(['declined', 'open']);
    close();
    await settle(5 * MINUTE_MS);
    expect(await statusOf(finding)).toBe('retest-requested');

    service.failNext(remark, 'lose');
    await retest(finding, 'open');
    for (const wait of [0, MINUTE_MS]) await settle(wait);
    expect(all()).toEqual([[false, 1, critical]]);
    await retest(finding, 'fixed');
    await settle();
    expect([all(), (await link.show()).health]).toEqual([[[true, 2, critical]], 'working']);
  });

  test('wrong credentials delete no ticket, and a deletion is noticed', async () => {
    const { service, remove } = await start();
    const link = await connect(kind, service.settings);
    const finding = await publish();
    await link.change({ settings: { [kind === 'servicenow' ? 'password' : 'token']: 'wrong' } });
    await settle(5 * MINUTE_MS);
    expect([(await ticketOf(finding)).state, (await link.show()).problem]).toEqual([
      'open',
      expect.stringContaining('wrong, expired'),
    ]);
    await link.change({ settings: service.settings });
    remove();
    await settle(5 * MINUTE_MS);
    expect((await ticketOf(finding)).state).toBe('gone');
  });
});

test('a GitLab issue is confidential, gets no text once it is not, and being moved is no fix', async () => {
  const { service } = await TRACKERS.gitlab();
  const link = await connect('gitlab', service.settings);
  const finding = await publish();
  const [issue] = service.issues;
  expect(issue.confidential).toBe(true);
  issue.confidential = false;
  await retest(finding, 'open');
  await settle();
  expect([issue.notes, (await link.log()).at(-1).problem]).toEqual([
    [],
    expect.stringContaining('no longer confidential'),
  ]);
  Object.assign(issue, { state: 'closed', moved_to_id: 9 });
  await settle(MINUTE_MS);
  expect([(await ticketOf(finding)).state, await statusOf(finding)]).toEqual(['gone', 'open']);
});

test('Azure DevOps gets nothing in a public project, its required fields are named, and markup stays text', async () => {
  const { service } = await TRACKERS['azure-devops']();
  const link = await connect('azure-devops', service.settings);
  service.project.visibility = 'public';
  expect((await link.test()).message).toMatch(/is public/);
  service.project.visibility = 'private';
  service.fields.push({ referenceName: 'Custom.Squad', name: 'Squad', alwaysRequired: true, defaultValue: null });
  expect((await link.test()).message).toMatch(/requires “Squad”/);
  await link.change({ settings: { furtherFields: 'Squad = Payments' } });
  await publish({ description: '<img src=x onerror=alert(1)>' });
  expect(service.items[0].fields).toMatchObject({
    'Custom.Squad': 'Payments',
    'Microsoft.VSTS.TCM.ReproSteps': expect.stringContaining('&#x3C;img src=x'),
  });
});

test('ServiceNow’s mandatory fields are named, and a reopening that it ignores is reported', async () => {
  const { service } = await TRACKERS.servicenow();
  service.mandatory.push('caller_id');
  const link = await connect('servicenow', service.settings);
  const finding = await publish({ description: '\\[code]<b>' });
  expect((await link.show()).problem).toMatch(/mandatory: caller_id/);
  await link.change({ settings: { furtherFields: 'caller_id = portal' } });
  await settle();
  expect(service.rows[0].description).toContain('[\u200bcode]<b>');
  service.rows[0].state = '7';
  await retest(finding, 'open');
  await settle();
  expect((await link.log()).at(-1).problem).toMatch(/did not let this account reopen INC0010001/);
});

test('a work item is reopened in a state that its process allows from there', async () => {
  const { service, close } = await TRACKERS['azure-devops']();
  service.transitions.Resolved = service.transitions.Resolved!.filter(({ to }) => to !== 'New');
  await connect('azure-devops', service.settings);
  const finding = await publish();
  close();
  await settle(5 * MINUTE_MS);
  await retest(finding, 'open');
  await settle();
  expect(service.items[0].fields['System.State']).toBe('Active');
});

test('where ServiceNow refuses the right password, the role that it wants is named', async () => {
  const { service } = await TRACKERS.servicenow();
  service.user.mayUseBasic = false;
  expect((await (await connect('servicenow', service.settings)).test()).message).toMatch(/snc_basic_auth_api_access/);
});
