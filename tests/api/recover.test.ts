import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { PASSWORD } from '../support/people';
import { createDatabase } from '../support/postgres';
import { runSallyport } from '../support/process';
import { totp } from '../support/totp';

test(
  'limits hold across a restart, and the operator recovers the only admin, with the portal stopped or running',
  { timeout: 240_000 },
  async () => {
    const { folder, postgresUrl } = inject('template');
    const data = ['--data', mkdtempSync(join(folder, 'recover-'))];
    const environment = { DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl, 'template1')) };
    const start = () => runSallyport(['serve', '--port', '0', ...data], environment);
    let server = start();
    onTestFinished(async () => void (await server.stop()));
    async function post(path: string, body: object): Promise<any> {
      const headers = { 'x-requested-with': 'tests', 'content-type': 'application/json' };
      const reply = await fetch(`${await server.ready}/api/auth/${path}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
      });
      return { status: reply.status, ...((await reply.json()) as object) };
    }
    const tokenIn = (text: string) => /token=([\w-]+)/.exec(text)?.[1];
    async function recover(address: string) {
      const { exited, output } = runSallyport(['recover', address, ...data], environment);
      return { code: await exited, ...output };
    }

    await server.ready;
    await expect.poll(() => tokenIn(server.output.stdout)).toBeDefined();
    const email = 'first@example.com';
    const { token } = await post('setup', {
      token: tokenIn(server.output.stdout),
      firmName: 'Firm',
      name: 'First',
      email,
    });
    await post('activate', {
      token,
      password: PASSWORD,
      code: totp((await post('activate/start', { token })).details.secret),
    });
    for (let count = 0; count < 10; count += 1)
      for (const each of [email, 'other@example.com']) await post('login', { email: each, password: 'wrong' });

    await server.stop();
    const whileStopped = tokenIn((await recover('First@Example.com')).stdout);
    server = start();
    expect((await post('login', { email: 'other@example.com', password: 'wrong' })).status).toBe(429);
    expect((await post('reset/start', { token: whileStopped })).details.email).toBe(email);

    expect(await recover('nobody@example.com')).toMatchObject({
      code: 1,
      stderr: 'Nobody signs in as nobody@example.com.\n',
    });
    const whileRunning = tokenIn((await recover(email)).stdout);
    const { secret } = (await post('reset/start', { token: whileRunning })).details;
    expect((await post('reset', { token: whileRunning, password: PASSWORD, code: totp(secret) })).codes).toHaveLength(
      10,
    );
    expect((await post('login', { email, password: PASSWORD })).status).toBe(200);
  },
);
