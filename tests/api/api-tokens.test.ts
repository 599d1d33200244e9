import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { apiTokens } from '@server/schema/sign-on';
import { pdfText } from '../support/documents';
import { mailedToken, newPerson, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { findProgram } from '../support/programs';
import { nmapFile } from '../support/scans';

const portal = await openPortal();
const calling = (token: string) => (method: string, path: string, body?: object) =>
  portal.visitor().call(method, path, body, { authorization: `Bearer ${token}`, 'x-requested-with': undefined });

async function tokenOf(key: string, access: string, password = portal.account(key).password) {
  return (await portal.as(key)).must('/users/me/tokens', { name: 'Script', access, days: 7, password });
}

test('a token is shown once, stored hashed, and read-only unless it is full', async () => {
  const [read, full] = [await tokenOf('sales', 'read'), await tokenOf('sales', 'full')];
  const listed = await (await portal.as('sales')).read('/users/me/tokens');
  expect(JSON.stringify([listed, await portal.database.db.select().from(apiTokens)])).not.toContain(read.token);
  expect((await calling(read.token)('GET', '/app/session')).body.user.id).toBe(portal.id('sales'));
  expect((await calling(read.token)('POST', '/vendors', { name: 'A' })).body.message).toBe(
    'This API token is read-only.',
  );
  expect((await calling(full.token)('POST', '/vendors', { name: 'A' })).status).toBe(200);
  expect((await calling(full.token)('GET', '/findings')).status).toBe(403);
  expect(
    (await (await portal.as('sales')).post('/users/me/tokens', { name: 'x', access: 'read', password: 'wrong' }))
      .status,
  ).toBe(400);
});

test('a token cannot change how its owner signs in, or get another credential', async () => {
  const call = calling((await tokenOf('vendor-admin', 'full')).token);
  const { password } = portal.account('vendor-admin');
  for (const route of [
    'POST /users/me/tokens',
    'GET /users/me/mfa',
    'POST /company/sso',
    'GET /chattoken',
    'POST /ssoauth/partnerportal',
  ])
    expect(
      (await call(...(route.split(' ') as [string, string]), route.startsWith('GET') ? undefined : { password }))
        .status,
      route,
    ).toBe(403);
  expect((await calling((await tokenOf('engineer', 'read')).token)('GET', '/calendarfeed')).status).toBe(403);
  const owner = calling((await tokenOf('customer-admin', 'full')).token);
  expect((await owner('DELETE', '/company', { password: portal.account('customer-admin').password })).status).toBe(403);
});

test('a token follows its owner’s roles, and ends with a lock, a revocation or a lockdown', async () => {
  const robin = await newPerson(portal, { roles: ['customer-admin'] });
  const boss = await portal.as('customer-admin');
  const [kept, revoked] = [await tokenOf(robin.id, 'read', PASSWORD), await tokenOf(robin.id, 'read', PASSWORD)];
  const status = async (path = '/projects', { token } = kept) => (await calling(token)('GET', path)).status;
  expect(await status('/integrations')).toBe(200);
  await boss.must(`/users/${robin.id}`, { roles: ['customer-member'] });
  expect(await status('/integrations')).toBe(403);
  await robin.client.delete(`/users/me/tokens/${revoked.apiToken.id}`);
  expect(await status('/projects', revoked)).toBe(401);
  await boss.must(`/users/${robin.id}/lock`);
  expect(await status()).toBe(401);
  await boss.must(`/users/${robin.id}/unlock`);
  expect(await status()).toBe(200);
  await portal.visitor().must('/auth/lockdown', { token: await mailedToken(portal, robin.email, /API token/) });
  expect(await status()).toBe(401);
});

test('the OpenAPI document is valid, and names each operation once', async () => {
  const document = await (await portal.as('customer-member')).read('/openapi.json');
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const ids = Object.values<object>(document.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(portal.routes.length);
});

test('the recipes in docs/api.md run as they are written', { timeout: 120_000 }, async ({ skip }) => {
  skip(!findProgram('curl') || !findProgram('jq'), 'The recipes need curl and jq.');
  const recipes = readFileSync('docs/api.md', 'utf8').split('## Recipes')[1]!;
  const [upload, overdue, report, ...others] = [...recipes.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => script!);
  expect(others).toEqual([]);
  const SALLYPORT_URL = await portal.app.listen({ port: 0, host: '127.0.0.1' });
  const cwd = mkdtempSync(join(portal.dataDir, 'pipeline-'));
  async function run(script: string, { token }: { token: string }, variables = {}) {
    const env = { PATH: process.env.PATH, SALLYPORT_URL, SALLYPORT_TOKEN: token, ...variables };
    return (await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], { cwd, env })).stdout;
  }

  writeFileSync(join(cwd, 'scan.xml'), nmapFile({ '192.0.2.7': [22, 443] }));
  const { projectId } = await portal.make.assessment();
  const uploading = run(upload!, await tokenOf('engineer', 'full'), { PROJECT_ID: projectId });
  await expect
    .poll(async () => (await (await portal.as('engineer')).read(`/scans?projectId=${projectId}`)).count, {
      timeout: 30_000,
    })
    .toBe(1);
  await portal.runJobs();
  expect(JSON.parse(await uploading)).toMatchObject({ hosts: 1 });

  const [customer, manager] = [await tokenOf('customer-admin', 'read'), await tokenOf('manager', 'read')];
  const { findings } = await (await portal.as('manager')).read('/findings?deadline=overdue&sort=dueOn&direction=ASC');
  expect(findings).not.toEqual([]);
  expect(
    (await run(overdue!, manager))
      .trim()
      .split('\n')
      .map((line) => line.split('\t')[0]),
  ).toEqual(findings.map(({ reference }: any) => reference));
  await run(report!, customer, { ASSESSMENT_ID: portal.id('alder-web.round3') });
  expect(await pdfText(readFileSync(join(cwd, 'report.pdf')))).toContain('Alder');
});

test('a token expires', async () => {
  const call = calling((await tokenOf('manager', 'read')).token);
  portal.clock.advance(7 * DAY_MS);
  expect((await call('GET', '/projects')).body.message).toMatch(/has expired/);
});
