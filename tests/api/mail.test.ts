import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { sql } from 'drizzle-orm';
import { createTransport } from 'nodemailer';
import { SMTPServer } from 'smtp-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mailUsers } from '@server/access/people';
import { readConfig } from '@server/platform/config';
import { systemContext } from '@server/platform/context';
import { createMailer } from '@server/platform/mail/mailer';
import { openSmtp, withTlsForCredentials } from '@server/platform/mail/smtp';
import { users } from '@server/schema/users';
import { forThisTest } from '../support/integrations';
import { openPortal } from '../support/portal';
import { freePort } from '../support/postgres';
import { findProgram } from '../support/programs';
import { startProgram } from '../support/services';

const portal = await openPortal();
const { runtime } = portal;

describe.skipIf(!findProgram('mailpit'))('with Mailpit, which must be on the PATH', () => {
  async function mailpit(...flags: string[]) {
    const pages = `127.0.0.1:${await freePort()}`;
    const offline = ['--disable-version-check', '--smtp-disable-rdns'];
    const { port } = await forThisTest(
      startProgram('mailpit', (_, port) => ['--smtp', `127.0.0.1:${port}`, '--listen', pages, ...offline, ...flags]),
    );
    const inbox = async () => ((await (await fetch(`http://${pages}/api/v1/messages`)).json()) as any).messages;
    return { port, recipients: async () => (await inbox()).map(({ To }: any) => To[0].Address) };
  }

  test('one refused address costs the others nothing, is not tried again, and is shown to the admin', async () => {
    const team = [];
    for (const name of ['a', 'gone', 'c', 'd', 'e', 'f', 'g'])
      team.push(await portal.make.user('/users', ['sales'], { email: `${name}@seven.example` }));
    await portal.runJobs();
    const { port, recipients } = await mailpit('--smtp-allowed-recipients', '^.@');
    runtime.mailer = createMailer({ ...runtime.config, smtpUrl: `smtp://127.0.0.1:${port}` }, () => runtime);
    const mail = { subject: 'News', paragraphs: [], link: { label: 'Open', path: '/app' } };
    await mailUsers(await systemContext(runtime), sql`${users.id} in ${team.map(({ id }) => id)}`, () => mail);
    await portal.runJobs();
    expect((await recipients()).sort()).toEqual([...'acdefg'].map((name) => `${name}@seven.example`));

    const admin = await portal.as('admin');
    const { jobs } = await admin.read('/jobs');
    expect(jobs).toMatchObject([{ nextTryAt: null, problem: expect.stringMatching(/gone@seven.example.*550/) }]);
    expect((await admin.read('/settings')).mail.failed).toBe(1);
    await admin.delete(`/jobs/${jobs[0].id}`);
    expect((await admin.read('/settings')).mail.failed).toBe(0);
  });

  test('a password is not given to another machine that offers no TLS', async () => {
    const { port } = await mailpit('--smtp-auth-accept-any', '--smtp-auth-allow-insecure');
    // The rule is that of the named host, and the connection goes to loopback.
    const signInAt = (host: string) =>
      createTransport(
        withTlsForCredentials(`smtp://me:secret@${host}:${port}?ignoreTLS=true`).replace(host, '127.0.0.1'),
      ).verify();
    expect(await signInAt('127.0.0.1')).toBe(true);
    await expect(signInAt('mail.example')).rejects.toThrow('STARTTLS');
  });
});

test.each([
  ['Microsoft', {}, { grant_type: 'client_credentials', scope: 'https://outlook.office365.com/.default' }],
  ['Google', { SMTP_OAUTH_REFRESH_TOKEN: 'lasting' }, { grant_type: 'refresh_token', refresh_token: 'lasting' }],
])('the mailbox is opened with a token as %s gives it, which is asked for once', async (_, more, grant) => {
  const asked: object[] = [];
  const tokens = createServer(async (request, response) => {
    asked.push(Object.fromEntries(new URLSearchParams(await text(request))));
    response.end(JSON.stringify({ access_token: 'brief', token_type: 'Bearer', expires_in: 3599 }));
  }).listen(0, '127.0.0.1');
  const smtp = new SMTPServer({
    ...{
      authMethods: ['XOAUTH2'],
      allowInsecureAuth: true,
      disabledCommands: ['STARTTLS'],
      disableReverseLookup: true,
    },
    onAuth: ({ username, accessToken }: any, _session: unknown, done: any) =>
      done(username === 'portal@example.com' && accessToken === 'brief' ? null : new Error('No'), { user: username }),
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void [tokens.close().closeAllConnections(), smtp.close()]);
  await Promise.all([once(tokens, 'listening'), once(smtp, 'listening')]);
  const config = readConfig(
    { data: portal.dataDir },
    {
      ...{ SMTP_OAUTH_CLIENT_ID: 'app', SMTP_OAUTH_CLIENT_SECRET: 's&=', OUTBOUND_ALLOW: '127.0.0.1/32', ...more },
      SMTP_OAUTH_URL: `http://127.0.0.1:${(tokens.address() as AddressInfo).port}/token`,
      SMTP_URL: `smtp://portal%40example.com@127.0.0.1:${smtp.address().port}`,
    },
  );
  const transport = openSmtp(config, config.smtpUrl!);
  for (let time = 0; time < 2; time++) expect(await (await transport()).verify()).toBe(true);
  expect(asked).toEqual([{ ...grant, client_id: 'app', client_secret: 's&=' }]);
});
