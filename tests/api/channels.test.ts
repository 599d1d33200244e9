import { createLocalJWKSet, jwtVerify } from 'jose';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test, vi } from 'vitest';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { forThisTest, integrating, ON_LOOPBACK } from '../support/integrations';
import { openPortal } from '../support/portal';
import { slackStandIn, teamsStandIn } from '../support/services/channels';
import { standIn, type Call } from '../support/services/stand-in';

const portal = await openPortal(ON_LOOPBACK);
const { assessment, customer, engineer, callerAs, connect, publish, settle, now } = await integrating(portal);
const TITLE = '<!channel> *bold* [x](y) <at>all</at> & @here';

describe('Slack', () => {
  test('chosen events arrive as literal text with a link, a second apart', async () => {
    const slack = await forThisTest(slackStandIn(now));
    const link = await connect('slack', slack.settings, {
      events: ['finding.published', 'finding.fixed'],
      severities: ['high'],
    });
    const finding = await publish({ title: TITLE });
    await publish({ severity: 'low' });
    const second = await publish();
    await customer.must(`/findings/${finding.id}/request-retest`, {});
    for (const { id } of [finding, second]) await engineer.must(`/findings/${id}/record-retest`, { result: 'fixed' });
    await settle();
    expect(slack.messages.map(({ text }) => text)).toEqual([
      'Finding published',
      'Finding published',
      'Retest passed',
      'Retest passed',
    ]);
    expect(slack.calls).toHaveLength(4);
    expect(slack.messages[0].blocks).toMatchObject([
      { text: { text: expect.stringContaining(`/app/findings/${finding.id}|`) } },
      { text: { type: 'plain_text', text: expect.stringContaining('&lt;!channel&gt; *bold*') } },
      { elements: [{ type: 'plain_text' }] },
    ]);
    expect(JSON.stringify(await link.show())).not.toContain('hook-secret');
  });

  test('a revoked webhook, an archived channel and a rate limit say what to do', async () => {
    const slack = await forThisTest(slackStandIn(now));
    const link = await connect('slack', { url: `${slack.url}/services/revoked` });
    expect((await link.test()).message).toMatch(/no_service.*make a new one/);
    await link.change({ settings: slack.settings });
    slack.failNext(/./, [410, 'channel_is_archived']);
    expect((await link.test()).message).toMatch(/archived/);
    slack.failNext(/./, [429, '', { 'retry-after': '600' }]);
    await publish();
    await settle(9 * MINUTE_MS);
    expect([slack.messages.length, (await link.show()).problem]).toEqual([0, expect.stringMatching(/slow down/)]);
    await settle(MINUTE_MS);
    expect([slack.messages.length, (await link.show()).health]).toEqual([1, 'working']);
  });
});

test('Teams gets a card that reads no markup, and a retired connector is refused', async () => {
  const teams = await forThisTest(teamsStandIn());
  const link = await connect('teams', teams.settings);
  expect((await link.test()).result).toMatch(/look in the channel/);
  const finding = await publish({ title: TITLE });
  expect(teams.cards[1].body[1]).toEqual({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text: `${finding.reference} ${TITLE}` }],
  });
  await link.change({ settings: { url: `${teams.url}/workflows/1` } });
  expect((await link.test()).message).toMatch(/“Anyone”/);
  expect(
    (await customer.post(link.path, { settings: { url: 'https://acme.webhook.office.com/webhookb2/x' } })).body.message,
  ).toMatch(/Workflows/);
});

describe('webhooks', () => {
  function verified(secret: string, { raw, headers }: Call): any {
    vi.useFakeTimers({ toFake: ['Date'], now: now() });
    try {
      return new Webhook(secret).verify(raw, headers as Record<string, string>);
    } finally {
      vi.useRealTimers();
    }
  }
  async function withEndpoint(more = {}, owner = customer) {
    const endpoint = await forThisTest(standIn(() => [204]));
    return {
      endpoint,
      link: await connect('webhook', { url: endpoint.url }, { events: ['finding.published'], ...more }, owner),
    };
  }

  test('each attempt verifies with the standardwebhooks package, under one id, also while the secret rotates', async () => {
    const { endpoint, link } = await withEndpoint();
    endpoint.failNext(/./, [302, '', { location: '/other' }]);
    const finding = await publish({ title: 'Ünïcode 😀', internalNotes: 'Staff only' });
    expect((await link.show()).problem).toMatch(/Redirects are not followed/);
    await settle(10 * MINUTE_MS);
    const [first, second] = endpoint.calls as [Call, Call];
    expect(verified(link.signingSecret, second)).toMatchObject({
      type: 'finding.published',
      data: { finding: { id: finding.id, title: 'Ünïcode 😀' } },
    });
    expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
    expect(second.raw).not.toContain('Staff only');

    const { signingSecret } = await customer.must(`${link.path}/rotate`);
    await customer.must(`/deliveries/${(await link.log())[0].id}/retry`);
    await settle();
    for (const secret of [signingSecret, link.signingSecret])
      expect(verified(secret, endpoint.calls[2]!)).toEqual(second.body);
    portal.clock.advance(DAY_MS);
    await link.test();
    expect(verified(signingSecret, endpoint.calls[3]!).type).toBe('test');
    expect(() => verified(link.signingSecret, endpoint.calls[3]!)).toThrow();
  });

  test('an endpoint hears only of its own company and chosen projects', async () => {
    const others = await withEndpoint({}, callerAs('customer-admin'));
    const elsewhere = await withEndpoint({ projectIds: [portal.id('alder-web.project')] }, callerAs('admin'));
    const firms = await withEndpoint({}, callerAs('admin'));
    await publish();
    expect([others, elsewhere, firms].map(({ endpoint }) => endpoint.calls.length)).toEqual([0, 0, 1]);
    expect(
      (await callerAs('customer-admin').post(others.link.path, { projectIds: [assessment.projectId] })).status,
    ).toBe(404);
  });

  test('a time-out is explained, and holds up neither the portal nor another integration', async () => {
    const [slow, quick] = [await withEndpoint(), await withEndpoint()];
    slow.endpoint.failNext(/./, 'hang');
    const clock = new AbortController();
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(clock.signal);
    const publishing = publish();
    await expect
      .poll(async () => [slow.endpoint.calls.length, (await quick.link.show()).health], { timeout: 20_000 })
      .toEqual([1, 'working']);
    timeout.mockRestore();
    clock.abort();
    await publishing;
    expect(await slow.link.show()).toMatchObject({
      waiting: 1,
      problem: expect.stringMatching(/no answer within 15 s/),
    });
  });

  test.each([
    ['410', [410], 1],
    ['three days of failing', [500], 3],
  ] as const)(
    '%s switches it off with a mail, and what waited comes when it is on again',
    async (name, fault, times) => {
      const { endpoint, link } = await withEndpoint({ name });
      for (let time = 0; time < times; time += 1) endpoint.failNext(/./, [...fault]);
      await publish();
      for (let time = 1; time < times; time += 1) await settle(1.6 * DAY_MS);
      expect(await link.show()).toMatchObject({ health: 'off', waiting: 1 });
      expect(
        (await portal.mailsTo(assessment.signer.email)).filter(
          ({ subject }) => subject === `“${name}” was switched off for failing`,
        ),
      ).toHaveLength(1);
      await link.change({ enabled: true });
      await settle();
      expect(await link.log()).toMatchObject([{ status: 'delivered', attempts: times + 1 }]);
    },
  );
});

describe('hand-overs', () => {
  const partner = callerAs('vendor-admin');

  test('the partner portal is offered only once set, and gets a JWT that the published keys check', async () => {
    expect((await partner.read('/app/session')).appLinks).toEqual([]);
    expect((await partner.post('/ssoauth/partnerportal')).status).toBe(409);
    await callerAs('admin').must('/settings', { partnerPortalUrl: 'https://partners.example.com/enter?lang=en' });
    expect((await partner.read('/app/session')).appLinks).toMatchObject([{ label: 'Partner portal' }]);
    expect((await customer.read('/app/session')).appLinks).toEqual([]);

    const { token, loginUrl } = await partner.must('/ssoauth/partnerportal');
    const { status, headers, body } = await partner.post(loginUrl, { token });
    expect([status, headers.location]).toEqual([200, body.redirect]);
    expect(body.redirect).toMatch(/^https:\/\/partners\.example\.com\/enter\?lang=en&token=/);
    const keySet = await portal.visitor().read('/ssoauth/jwks');
    expect(keySet.keys[0]).not.toHaveProperty('d');
    const expected = {
      audience: 'https://partners.example.com',
      issuer: portal.runtime.config.publicUrl,
      currentDate: new Date(now()),
    };
    const { payload } = await jwtVerify(
      new URL(body.redirect).searchParams.get('token')!,
      createLocalJWKSet(keySet),
      expected,
    );
    expect(payload).toMatchObject({
      sub: portal.id('vendor-admin'),
      company: { id: portal.id('northgate') },
      exp: payload.iat! + 60,
    });
  });

  test('a token works once, for a minute, and for the one who asked', async () => {
    const [{ id }] = (await customer.read('/integrations')).integrations;
    const begin = () => customer.must(`/integrations/${id}/authenticate`);
    const [{ token, loginUrl }, late] = [await begin(), await begin()];
    expect((await callerAs('customer-admin').post(loginUrl, { token })).status).toBe(400);
    expect((await customer.must(loginUrl, { token })).redirect).toContain(`/app/integrations/${id}`);
    expect((await customer.post(loginUrl, { token })).status).toBe(400);
    portal.clock.advance(MINUTE_MS);
    expect((await customer.post(loginUrl, { token: late.token })).status).toBe(400);
  });
});
