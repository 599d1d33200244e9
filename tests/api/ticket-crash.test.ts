import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyOfDemo } from '../support/database';
import { signedInOverHttp } from '../support/http';
import { forThisTest, ON_LOOPBACK } from '../support/integrations';
import { runSallyport } from '../support/process';
import { githubStandIn } from '../support/services/github';
import { jiraStandIn } from '../support/services/jira';

test(
  'kill -9 between the call and its record leaves exactly one ticket in each tracker',
  { timeout: 300_000 },
  async () => {
    const { data, DATABASE_URL } = await copyOfDemo();
    const environment = { ...ON_LOOPBACK.environment, DATABASE_URL };
    const start = () => runSallyport(['demo', '--port', '0', '--data', data], environment);
    let demo = start();
    onTestFinished(async () => void (await demo.stop('SIGKILL')));
    const url = await demo.ready;
    const admin = await signedInOverHttp(url, JSON.parse(readFileSync(join(data, 'demo-accounts.json'), 'utf8'))[0]);
    const [jira, github] = [await forThisTest(jiraStandIn()), await forThisTest(githubStandIn())];
    jira.searchLagMs = 0;
    const { id } = (await admin.get('/findings?status=open')).findings.find((each: any) => each.publishedAt);
    for (const [kind, service] of Object.entries({ jira, github })) {
      service.failNext(/POST .*issues?$/, 'hang');
      const { integration } = await admin.post('/integrations', { kind, settings: service.settings });
      await admin.post(`/findings/${id}/tickets`, { integrationId: integration.id });
    }
    const made = () => [jira.issues.length, github.issues.length];
    const keys = async () => (await admin.get(`/findings/${id}/tickets`)).tickets.map(({ key }: any) => key);
    await expect.poll(made, { timeout: 60_000 }).toEqual([1, 1]);
    expect(await keys()).toEqual([null, null]);
    await demo.stop('SIGKILL');

    demo = start();
    admin.url = await demo.ready;
    await expect.poll(keys, { timeout: 90_000, interval: 250 }).toEqual(['SEC-1', '#1']);
    expect(made()).toEqual([1, 1]);
  },
);
