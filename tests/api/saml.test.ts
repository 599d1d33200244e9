import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import type { Client } from '../support/client';
import { ON_LOOPBACK } from '../support/integrations';
import { freshAddress, invite, isSignedIn, newPerson, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { hasSimpleSaml, samlProvider } from '../support/services/saml-provider';

const portal = await openPortal(ON_LOOPBACK);
const browser = () => portal.visitor(freshAddress());

describe.skipIf(!hasSimpleSaml)('with Debian’s simplesamlphp, which must be installed', () => {
  let idp: Awaited<ReturnType<typeof samlProvider>>;
  let admin: Awaited<ReturnType<typeof newPerson>>;
  const save = (changes: object) =>
    admin.client.post('/company/sso', {
      protocol: 'saml',
      handle: 'bank',
      enforcesSecondFactor: true,
      password: PASSWORD,
      ...changes,
    });
  const finish = async (client: Client, xml: string) =>
    (await client.post('/auth/sso/finish', { query: String(new URLSearchParams({ SAMLResponse: btoa(xml) })) })).body;
  const begin = async (client: Client, body: object = { company: 'bank' }) =>
    (await client.must('/auth/sso/start', body)).redirect;

  async function through({
    client = browser(),
    name = 'robin',
    body = undefined as object | undefined,
    forge = (xml: string) => xml,
  } = {}) {
    return { client, ...(await finish(client, forge(await idp.visit(await begin(client, body), name)))) };
  }

  beforeAll(async () => {
    const { id } = await portal.make.customer();
    admin = await newPerson(portal, { inviter: 'manager', path: `/customers/${id}/users`, roles: ['customer-admin'] });
    idp = await samlProvider((await admin.client.read('/company/sso')).saml);
    expect((await save({ metadata: await idp.metadata() })).body.certificates).toHaveLength(1);
    const { token } = await invite(portal, { inviter: admin.id });
    expect(await through({ body: { invitation: token } })).toMatchObject({ success: true });
  });
  beforeEach(() => idp.configure());
  afterAll(() => idp.close());

  test.each([{}, { 'saml20.sign.response': false }, { 'saml20.sign.assertion': false }])(
    'a linked user signs in (%o)',
    async (asPortal) => {
      idp.configure({ asPortal });
      expect(await isSignedIn((await through()).client)).toBe(true);
      expect((await through({ name: 'sam' })).message).toMatch(/not linked/);
    },
  );

  test('the test says whom the provider named, and links nobody', async () => {
    const { notice } = await through({ client: admin.client, name: 'sam', body: { purpose: 'test' } });
    expect([notice.text, (await admin.client.read('/users/me/sso')).sso.isLinked]).toEqual([
      expect.stringContaining('“sam”'),
      false,
    ]);
  });

  test('someone with no password confirms at the provider, which cannot give them a way past it', async () => {
    const { client } = await through();
    const token = () => client.post('/users/me/tokens', { name: 'Script', access: 'read' });
    expect((await token()).status).toBe(400);
    expect((await through({ client, name: 'sam', body: { purpose: 'confirm' } })).success).toBe(false);
    await through({ client, body: { purpose: 'confirm' } });
    expect((await token()).status).toBe(200);
    expect((await client.post('/users/me/password', { newPassword: PASSWORD })).status).toBe(403);
  });

  test('an unsigned or altered assertion is refused', async () => {
    expect((await through({ name: 'sam', forge: (xml) => xml.replaceAll('>sam<', '>robin<') })).message).toMatch(
      /signature/i,
    );
    idp.configure({ asPortal: { 'saml20.sign.response': false, 'saml20.sign.assertion': false } });
    expect((await through()).message).toMatch(/signature/i);
  });

  test('a signed assertion that is wrapped in or beside a forged one is refused', async () => {
    idp.configure({ asPortal: { 'saml20.sign.response': false } });
    const wrappings = [
      (real: string, forged: string) => forged + real,
      (real: string, forged: string) => real + forged,
      (real: string, forged: string) => `<samlp:Extensions>${real}</samlp:Extensions>${forged}`,
      (real: string, forged: string) => forged.replace('</saml:Assertion>', `<saml:Advice>${real}</saml:Advice>$&`),
      (real: string, forged: string) =>
        forged.replace(
          '</ds:Signature>',
          `<ds:Object>${real.replace(/<ds:Signature[^]*Signature>/, '')}</ds:Object>$&`,
        ),
    ];
    for (const wrap of wrappings) {
      const forge = (xml: string) =>
        xml.replace(/<saml:Assertion[^]*Assertion>/, (real) => wrap(real, real.replaceAll('>sam<', '>robin<')));
      expect((await through({ name: 'sam', forge })).message).toMatch(/could not be accepted/);
    }
  });

  test('an answer works once, and only for the request and browser that it answers', async () => {
    const [client, other] = [browser(), browser()];
    const xml = await idp.visit(await begin(client), 'robin');
    const copy = Object.assign(browser(), { cookies: { ...client.cookies } });
    await begin(other);
    expect((await finish(other, xml)).message).toMatch(/another request/);
    expect((await finish(client, xml)).success).toBe(true);
    expect((await finish(copy, xml)).message).toMatch(/used already/);
  });

  test('an expired assertion is refused', async () => {
    const client = browser();
    const xml = await idp.visit(await begin(client), 'robin');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * MINUTE_MS });
    onTestFinished(() => void vi.useRealTimers());
    expect((await finish(client, xml)).message).toMatch(/No valid subject confirmation|expired/);
  });

  test('an assertion for another audience or address is refused', async () => {
    const client = browser();
    const url = new URL(await begin(client));
    const request = String(inflateRawSync(Buffer.from(url.searchParams.get('SAMLRequest')!, 'base64')));
    url.searchParams.set(
      'SAMLRequest',
      deflateRawSync(request.replace(/>http[^<]+metadata</, '>urn:other<')).toString('base64'),
    );
    expect((await finish(client, await idp.visit(url.href, 'robin'))).message).toMatch(/audience mismatch/);
    idp.configure({ asPortal: { AssertionConsumerService: 'https://other.example/reply' } });
    expect((await through()).message).toMatch(/another address/);
  });

  test('metadata that cannot be used says why', async () => {
    const own = (await portal.app.inject('/saml/metadata')).body;
    expect((await save({ metadata: own })).body.fields.metadata).toMatch(/not the portal’s/);
    expect((await save({ metadata: 'https://idp.example/metadata' })).body.fields.metadata).toMatch(/not its address/);
    expect((await save({ metadata: `\ufeff\r\n${await idp.metadata()}` })).status).toBe(200);
  });

  test('certificates roll over with everyone still linked', async () => {
    idp.configure({ key: 'second' });
    expect((await through()).message).toMatch(/paste its new metadata/);
    const metadata = await idp.metadata();
    await save({ metadata, keepsCertificates: true });
    expect((await through()).success).toBe(true);
    idp.configure();
    expect((await through()).success).toBe(true);
    await save({ metadata });
    expect((await through()).success).toBe(false);
  });
});
