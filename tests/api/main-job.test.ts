import { describe, expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { fileForm } from '../support/client';
import { docxText, pdfText } from '../support/documents';
import { png } from '../support/factories';
import { openPortal } from '../support/portal';

const { as, id, make, day, clock, runJobs, runRoutines } = await openPortal();
const HIGH = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N';

async function finalReport(reader: string, path: string, format: string) {
  await runJobs();
  const client = await as(reader);
  const [report] = (await client.read(`${path}/reports?format=${format}&kind=final`)).reports;
  return (await client.get(report.url)).bytes;
}

describe('selling', () => {
  test("a quote is priced from its answers, the plan and the partner's terms", async () => {
    // 3 + 2 × 0.5 + 25 × 0.04 = 5 days, twice, at $1,400, less 5%; the partner gets 20% off and adds 30%.
    const quote = await make.quote({ plan: 'Twice a year' });
    expect(quote.lines[0]).toMatchObject({
      days: 5,
      assessmentsPerTerm: 2,
      listPrice: 1_330_000,
      wholesalePrice: 1_064_000,
      resalePrice: 1_383_200,
    });
  });

  test('a customer sees only the price that it pays, and a manager no price', async () => {
    const path = `/quotes/${id('alder-mobile.quote')}`;
    const { quote } = await (await as('customer-admin')).read(path);
    expect(quote.total).toBeGreaterThan(0);
    expect(JSON.stringify(quote)).not.toMatch(/dayRate|listPrice|listTotal|wholesale|margin/i);
    expect(JSON.stringify(await (await as('manager')).read(path))).not.toMatch(/price|total|rate"|margin/i);
    expect((await (await as('manager')).get('/quotes?sort=total')).status).toBe(400);
  });

  test("converting makes the term's assessments and a live customer, and a repeat makes nothing more", async () => {
    const quote = await make.quote({ status: 'accepted', plan: 'Quarterly' });
    const sales = await as('sales');
    const [first, second] = await Promise.all([1, 2].map(() => sales.must(`/quotes/${quote.id}/subscription`)));
    expect(second.subscription.id).toBe(first.subscription.id);
    const { assessments } = await sales.read(`/assessments?customerId=${quote.customerId}`);
    expect(assessments.map(({ stage }: any) => stage)).toEqual(Array(4).fill('unscheduled'));
    expect((await sales.read(`/customers/${quote.customerId}`)).customer.status).toBe('live');
  });

  test('a move out of order gets 409 naming the state', async () => {
    const quote = await make.quote();
    const { status, body } = await (await as('sales')).post(`/quotes/${quote.id}/subscription`);
    expect([status, body.message]).toEqual([409, 'This quote is in the state “draft”, so it cannot be converted.']);
  });
});

describe('preparing a test', () => {
  test('pasted targets get one spelling, and one bad target is named and adds nothing', async () => {
    const { projectId } = await make.assessment({ stage: 'unscheduled' });
    const manager = await as('manager');
    const refused = await manager.post(`/projects/${projectId}/scope`, { targets: 'ok.example.com\n192.0.2.999' });
    expect(refused.body.fields.targets).toContain('“192.0.2.999”');
    await manager.must(`/projects/${projectId}/scope`, {
      targets: 'APP.example.com., 192.0.2.7/24 https://Example.com:443/',
    });
    const { assets } = await manager.read(`/assets?projectId=${projectId}`);
    expect(assets.map(({ address }: any) => address).sort()).toEqual([
      '192.0.2.0/24',
      'app.example.com',
      'https://example.com',
    ]);
  });

  test('testing cannot start unsigned, or outside the signed window', async () => {
    const assessment = await make.assessment({ stage: 'scheduled' });
    const start = async () => (await (await as('engineer')).post(`${assessment.path}/start`)).body.message;
    expect(await start()).toContain('has not signed');
    const plan = { assessmentId: assessment.id, startsOn: day(10), endsOn: day(12), engineerIds: [id('engineer')] };
    await (await as('manager')).must(`/projects/${assessment.projectId}/schedule`, plan);
    await (await as(assessment.signer.id)).must(`${assessment.path}/authorize`, { name: 'Signer' });
    expect(await start()).toContain('no signed authorization covers today');
  });
});

describe('writing and delivering', () => {
  test('a vector sets score and severity, and another severity needs a reason', async () => {
    const { findings } = await make.assessment({ findings: [{ cvssVector: ` (${HIGH.toLowerCase()}) ` }] });
    expect(findings[0]).toMatchObject({ cvssVector: HIGH, cvssScore: 7.5, severity: 'high' });
    const change = async (body: object) =>
      (await (await as('engineer')).post(`/findings/${findings[0].id}`, body)).body;
    expect((await change({ severity: 'low' })).fields).toHaveProperty('severityReason');
    expect((await change({ cvssVector: HIGH.replace('AC:L', 'AC:Q') })).fields.cvssVector).toContain('AC');
    expect((await change({ severity: 'low', severityReason: 'Test data only' })).finding).toMatchObject({
      severity: 'low',
      cvssScore: 7.5,
    });
  });

  test('a stale version gets 409 and the current record', async () => {
    const [finding] = (await make.assessment({ findings: [{}] })).findings;
    const engineer = await as('engineer');
    await engineer.must(`/findings/${finding.id}`, { impact: 'First', version: finding.version });
    const { status, body } = await engineer.post(`/findings/${finding.id}`, {
      impact: 'Second',
      version: finding.version,
    });
    expect([status, body.finding.impact]).toEqual([409, 'First']);
  });

  test("a finding cannot show another project's image or name another customer's asset", async () => {
    const [own, other] = [await make.assessment(), await make.assessment()];
    const { url } = await make.screenshot(other.id);
    const write = async (values: object) =>
      (await as('engineer')).post(`${own.path}/findings`, { title: 'T', severity: 'low', ...values });
    expect((await write({ evidence: `![x](${url})` })).body.fields).toHaveProperty('evidence');
    expect((await write({ locations: [{ assetId: other.assets[0].id }] })).status).toBe(404);
  });

  test('a cut-off image is refused with its cause', async () => {
    const { path } = await make.assessment();
    const { body } = await (
      await as('engineer')
    ).post(`${path}/uploads`, fileForm('shot.png', (await png(800, 600)).subarray(0, 120)));
    expect(body.fields.file).toContain('damaged or cut off');
  });

  test('the checks name a finding with no remediation', async () => {
    const { path, findings } = await make.assessment({ findings: [{ remediation: 'Fix it.' }, {}] });
    const { checks } = await (await as('engineer')).read(`${path}/checks`);
    expect(
      checks.filter(({ rule }: any) => rule === 'missing-remediation').map(({ findingId }: any) => findingId),
    ).toEqual([findings[1].id]);
  });

  test('nobody approves a report that they submitted, or text that changed after they read it', async () => {
    const { path, findings } = await make.assessment({ findings: [{}] });
    const { assessment } = await (await as('manager')).must(`${path}/submit`);
    expect((await (await as('manager')).post(`${path}/review`, { approve: true })).status).toBe(403);
    await (await as('engineer')).must(`/findings/${findings[0].id}`, { impact: 'Added later' });
    expect(
      (await (await as('proofreader')).post(`${path}/review`, { approve: true, version: assessment.version })).status,
    ).toBe(409);
  });

  test('the customer gets nothing before approval, and after it only the approved text', async () => {
    const { path, projectId, signer, findings } = await make.assessment({
      stage: 'draft',
      findings: [{ title: 'Approved title', internalNotes: 'Private remark' }],
    });
    const customer = await as(signer.id);
    expect((await customer.read(`/findings?projectId=${projectId}`)).count).toBe(0);
    expect((await customer.read(`${path}/reports`)).count).toBe(0);

    await (await as('proofreader')).must(`${path}/review`, { approve: true });
    // Before the report has been rendered.
    await (await as('engineer')).must(`/findings/${findings[0].id}`, { title: 'Later title', severity: 'critical' });
    const listed = await customer.read(`/findings?projectId=${projectId}`);
    expect(listed.findings).toMatchObject([{ title: 'Approved title', severity: 'high', dueOn: day(30) }]);
    for (const query of ['q=Later', 'severity=critical'])
      expect((await customer.read(`/findings?${query}`)).count).toBe(0);
    for (const text of [
      JSON.stringify(listed),
      await pdfText(await finalReport(signer.id, path, 'pdf')),
      docxText(await finalReport(signer.id, path, 'docx')),
    ]) {
      expect(text).toContain('Approved title');
      expect(text).not.toMatch(/Later title|Private remark/);
    }
  });

  test('markup, template syntax and control characters reach both report formats as typed', async () => {
    const awkward = [
      '<script>alert(1)</script>',
      '{{7*7}}',
      '#read("/etc/passwd")',
      '$x^2$',
      '@label',
      'a--b',
      'Привет',
    ];
    const evidence = `${awkward.join(' and ')}\n\n\`\`\`\nGET /?q=<b>\0\x1b[0m\n\`\`\``;
    const { path, signer } = await make.assessment({
      stage: 'delivered',
      findings: [{ title: '= #title <x>', evidence }],
    });
    for (const text of [
      await pdfText(await finalReport(signer.id, path, 'pdf')),
      docxText(await finalReport(signer.id, path, 'docx')),
    ]) {
      for (const wanted of [...awkward, '= #title <x>', 'GET /?q=<b>␀␛[0m']) expect(text).toContain(wanted);
    }
  });

  test('a partner reads results only while the customer shares them', async () => {
    const { projectId, customerId, signer } = await make.assessment({ stage: 'delivered', findings: [{}] });
    const seen = async () => (await (await as('vendor-admin')).read(`/findings?projectId=${projectId}`)).count;
    expect(await seen()).toBe(0);
    await (await as(signer.id)).must(`/customers/${customerId}`, { shareResults: true });
    expect(await seen()).toBe(1);
  });
});

test('a quote expires after 30 days and can no longer be accepted', async () => {
  const quote = await make.quote({ status: 'sent' });
  clock.advance(31 * DAY_MS);
  expect((await (await as('sales')).post(`/quotes/${quote.id}/accept`)).body.message).toContain('“expired”');
  await runRoutines();
  expect((await (await as('sales')).read(`/quotes/${quote.id}`)).quote.status).toBe('expired');
});
