import { afterAll, expect, test } from 'vitest';
import { linkIn } from '../support/mail';
import { freshAddress, invite } from '../support/people';
import { openPortal } from '../support/portal';
import { dnsStandIn } from '../support/services/dns';

const dns = await dnsStandIn();
afterAll(dns.close);
const portal = await openPortal({ environment: { DNS_SERVERS: dns.address, PUBLIC_URL: 'https://firm.example' } });
const HOST = 'portal.partner.example';
const at = (host: string, method: string, path: string, body?: object, origin = `https://${host}`) =>
  portal.visitor(freshAddress()).call(method, path, body, { host, origin });
const credentialsOf = (key: string) => ({ email: portal.account(key).email, password: portal.account(key).password });

async function claim(key: string) {
  const client = await portal.as(key);
  const { domain } = await client.must('/company/domain', {
    host: ` https://${HOST.toUpperCase()}/`,
    password: portal.account(key).password,
  });
  return { client, ...domain, prove: async () => (await client.post('/company/domain/prove')).body };
}

test('a host is served, and is in mail, only once its TXT record is found, and only for that partner', async () => {
  const [rival, partner] = [await claim('other-vendor-admin'), await claim('vendor-admin')];
  expect((await partner.prove()).message).toMatch(/No TXT record was found/);
  expect((await at(HOST, 'GET', '/branding')).status).toBe(421);
  dns.records.set(partner.recordName, partner.proof);
  expect((await rival.prove()).message).toMatch(/another value/);
  expect((await partner.prove()).domain.provedAt).not.toBeNull();
  expect((await at(HOST, 'GET', '/branding')).body.branding.host).toBe(HOST);
  expect((await at('anything', 'GET', `/hosts?domain=${HOST}`)).status).toBe(200);

  const [mail] = await portal.mailsTo((await invite(portal)).email);
  expect([mail!.from!.address, new URL(linkIn(mail)).origin]).toEqual([`no-reply@${HOST}`, `https://${HOST}`]);
  expect(JSON.stringify(mail)).not.toMatch(/firm\.example|Halyard/i);
  const [others] = await portal.mailsTo((await invite(portal, { inviter: 'other-customer-admin' })).email);
  expect(linkIn(others)).toMatch(/^https:\/\/firm.example/);
});

test('only the partner’s people sign in there, from its own pages, and no link comes from the Host header', async () => {
  const statusOf = async (key: string, origin?: string) =>
    (await at(HOST, 'POST', '/auth/login', credentialsOf(key), origin)).status;
  for (const [key, status] of Object.entries({
    'customer-admin': 200,
    'vendor-admin': 200,
    admin: 401,
    'other-customer-admin': 401,
  }))
    expect(await statusOf(key), key).toBe(status);
  expect((await at('firm.example', 'POST', '/auth/login', credentialsOf('admin'), `https://${HOST}`)).status).toBe(403);
  const { email } = portal.account('admin');
  await at(HOST, 'POST', '/auth/forgot', { email });
  expect(linkIn((await portal.mailsTo(email)).at(-1))).toMatch(/^https:\/\/firm.example\/auth\/reset#token=/);

  await (
    await portal.as('vendor-admin')
  ).delete('/company/domain', { password: portal.account('vendor-admin').password });
  expect(await statusOf('customer-admin')).toBe(421);
});
