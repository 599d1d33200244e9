import { describe, expect, test } from 'vitest';
import { openPortal } from '../support/portal';
import { nessusFile } from '../support/scans';

const { as, make } = await openPortal();
const [engineer, manager] = [await as('engineer'), await as('manager')];

describe('assets', () => {
  test('a finding counts only on the hosts where it is not fixed', async () => {
    const { id, projectId, signer } = await make.assessment();
    const { assets } = await manager.must(`/projects/${projectId}/scope`, {
      targets: ['a.example.com', 'b.example.com'],
    });
    const finding = await make.finding(id, {
      locations: assets.map((asset: any) => ({ assetId: asset.id, place: '' })),
    });
    await make.published(id, finding.id);
    const [fixed, open] = finding.locations;
    await engineer.must(`/findings/${finding.id}/record-retest`, { locations: [{ id: fixed.id, result: 'fixed' }] });
    for (const reader of [manager, await as(signer.id)]) {
      const counts = async ({ assetId }: any) => [
        (await reader.read(`/assets/${assetId}`)).asset.openFindings,
        (await reader.read(`/findings?openOn=${assetId}`)).count,
        (await reader.read(`/findings?closedOn=${assetId}`)).count,
      ];
      expect([await counts(fixed), await counts(open)]).toEqual([
        [0, 0, 1],
        [1, 1, 0],
      ]);
    }
  });

  test('a customer corrects an address until it is signed for, and never under an open signing form', async () => {
    const { path, signer, assets, version, customerId } = await make.assessment({ stage: 'scheduled' });
    const customer = await as(signer.id);
    const correct = (address: string) => customer.post(`/assets/${assets[0].id}/address`, { address });
    await customer.must(`/customers/${customerId}/assets`, { address: 'taken.example.com' });
    expect((await correct('TAKEN.example.com')).body.fields.address).toContain('already in the inventory');
    expect((await correct('192.0.2.0/28')).body.asset).toMatchObject({ name: '192.0.2.0/28', type: 'network' });
    expect((await customer.post(`${path}/authorize`, { name: 'Signer', version })).status).toBe(409);
    await customer.must(`${path}/authorize`, { name: 'Signer' });
    expect((await correct('other.example.com')).status).toBe(409);
  });

  test('a retired asset leaves every scope and stays out until it is restored', async () => {
    const { path, signer, assets, projectId } = await make.assessment();
    const [customer, asset] = [await as(signer.id), `/assets/${assets[0].id}`];
    expect((await customer.post(`${asset}/retire`)).body.message).toContain('being tested');
    await manager.must(`${path}/cancel`);
    expect((await customer.must(`${asset}/retire`)).asset).toMatchObject({ retired: true, projects: [] });
    const widen = () => manager.post(`/projects/${projectId}/scope`, { targets: ['app.example.com'] });
    expect(await widen()).toMatchObject({ status: 409, body: { message: expect.stringContaining('retired') } });
    await customer.must(`${asset}/restore`);
    expect((await widen()).status).toBe(200);
  });
});

describe('triage', () => {
  const rated = (level: number, host: string, plugin: number) =>
    nessusFile({ [host]: [plugin] }).replace('severity="3"', `severity="${level}"`);
  const observed = async (scan: any) => (await engineer.read(`/scans/${scan.id}/observations`)).observations;
  async function promote({ id, projectId }: any, file: string) {
    const scan = await make.scan(projectId, file);
    const observationIds = (await observed(scan)).map((each: any) => each.id);
    return engineer.must(`/scans/${scan.id}/promote`, { assessmentId: id, observationIds });
  }

  test('a worse result raises the finding that it joins, and a milder one does not lower it', async () => {
    const assessment = await make.assessment();
    const [{ id }] = (await promote(assessment, rated(1, 'a.example.com', 5))).findings;
    expect(await promote(assessment, rated(3, 'b.example.com', 5))).toMatchObject({
      findings: [{ id, severity: 'high' }],
      warnings: [expect.stringContaining('from Low to High')],
    });
    expect(await promote(assessment, rated(2, 'c.example.com', 5))).toMatchObject({
      findings: [{ id, severity: 'high' }],
      warnings: [],
    });
  });

  test('a template gives its words, and leaves the rating to the scanner', async () => {
    await engineer.must('/findingtemplates', {
      title: 'Our words',
      severity: 'medium',
      scannerRules: ['nessus:777001'],
    });
    expect(await promote(await make.assessment(), rated(3, 'a.example.com', 777001))).toMatchObject({
      findings: [{ title: 'Our words', severity: 'high' }],
      warnings: [expect.stringContaining('Medium')],
    });
  });

  test('a result returns to triage when it has got worse since its dismissal, or is back after its fix', async () => {
    const assessment = await make.assessment();
    const statusAfter = async (file: string) => (await observed(await make.scan(assessment.projectId, file)))[0].status;
    const mild = await make.scan(assessment.projectId, rated(1, 'a.example.com', 6));
    await engineer.must(`/scans/${mild.id}/dismiss`, { observationIds: [(await observed(mild))[0].id] });
    expect(await statusAfter(rated(1, 'a.example.com', 6))).toBe('dismissed');
    expect(await statusAfter(rated(4, 'a.example.com', 6))).toBe('new');

    const file = rated(3, 'b.example.com', 7);
    const [{ id }] = (await promote(assessment, file)).findings;
    await make.published(assessment.id, id);
    await engineer.must(`/findings/${id}/record-retest`, { result: 'fixed' });
    expect(await statusAfter(file)).toBe('new');
    expect((await promote(assessment, file)).findings).toMatchObject([{ status: 'open' }]);
  });
});
