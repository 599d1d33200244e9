import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { integrating } from '../support/integrations';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { assessment, customer, engineer, callerAs, publish, republish } = await integrating(portal);
const path = `/customers/${assessment.customerId}/deadlines`;
const DAYS = { critical: 2, high: 10, medium: 40, low: 80 };
const dueOn = async ({ id }: { id: string }) => (await customer.read(`/findings/${id}`)).finding.dueOn;

test('a customer’s days hold for new findings, by the asset that allows fewest, and for open ones only when asked', async () => {
  const early = await publish();
  expect((await callerAs('manager').must(path, DAYS)).deadlines).toMatchObject(DAYS);
  await engineer.must(`/findings/${early.id}`, { title: 'Reworded' });
  await republish(early.id);
  expect([await dueOn(early), await dueOn(await publish())]).toEqual([portal.day(30), portal.day(10)]);

  const [asset] = assessment.assets;
  await customer.must(`/assets/${asset.id}`, { criticality: 'critical' });
  await customer.must(path, { ...DAYS, byCriticality: { critical: { high: 3, low: null } } });
  expect(await dueOn(await publish({ locations: [{ assetId: asset.id, place: '/' }] }))).toBe(portal.day(3));
  expect((await customer.must(path, { ...DAYS, applyToOpen: true })).moved).toBe(1);
  expect(await dueOn(early)).toBe(portal.day(10));
  expect((await customer.post(path, { ...DAYS, high: 0 })).body.fields).toHaveProperty('high');
});

test('an extension waits for the customer’s admin, outlasts edits and new days, and shows in history and insights', async () => {
  const finding = await publish({ severity: 'critical' });
  const extensions = `/findings/${finding.id}/extensions`;
  portal.clock.advance(2.5 * DAY_MS);
  portal.clock.advance(DAY_MS);
  const before = Date.parse(portal.clock.now()) / 1000;
  portal.clock.advance(1000);
  const request = { dueOn: portal.day(20), reason: 'A change freeze' };
  expect((await engineer.post(extensions, { ...request, dueOn: portal.day(-1) })).body.fields).toHaveProperty('dueOn');
  const [{ id }] = (await engineer.must(extensions, request)).extensions;
  expect((await engineer.post(extensions, request)).status).toBe(409);
  expect((await portal.mailsTo(assessment.signer.email)).at(-1)!.subject).toMatch(/More time for .* was requested/);
  expect((await customer.read('/findings?deadline=asked')).findings).toMatchObject([{ id: finding.id, overdue: true }]);

  await customer.must(`${extensions}/${id}`, { approve: true, answer: 'Once only' });
  expect((await customer.post(`${extensions}/${id}`, { approve: false })).status).toBe(409);
  for (const [ts, extended] of [
    [before, 0],
    [before + 1, 1],
  ]) {
    const { insights } = await customer.read(`/insights?ts=${ts}`);
    const behind = async (state: string) =>
      (await customer.read(`/findings?figure=${JSON.stringify({ ts, state })}`)).findings;
    const overdue = await behind('overdue');
    expect([insights.extended, (await behind('extended')).length, insights.deadlines.overdue]).toEqual([
      extended,
      extended,
      overdue.length,
    ]);
    expect(overdue.some((each: any) => each.id === finding.id)).toBe(!extended);
  }

  await engineer.must(`/findings/${finding.id}`, { severity: 'high' });
  await republish(finding.id);
  await customer.must(path, { ...DAYS, high: 5, applyToOpen: true });
  expect(await dueOn(finding)).toBe(request.dueOn);
  expect(JSON.stringify(await customer.read(`/findings/${finding.id}/history`))).toMatch(/Once only.*A change freeze/);
});
