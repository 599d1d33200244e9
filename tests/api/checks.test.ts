import { beforeAll, expect, test } from 'vitest';
import { openPortal } from '../support/portal';

const { as, make } = await openPortal();
const engineer = await as('engineer');
const manager = await as('manager');
const HIGH = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N';
const TWIN =
  'The order page shows the details of any order whose number is put in its address, without asking whose order it is';
const ids: Record<string, string> = {};
let report: any;
let checks: any[];

/** A rule, a finding that trips it, and one that nearly does. */
const CASES: [string, object, object][] = [
  ['spelling', { impact: 'An atacker reads it.' }, { impact: 'An attacker reads `atacker`.\n\n```\natacker\n```' }],
  ['grammar', { impact: 'It opens an file.' }, { impact: 'It opens an `id` file.' }],
  ['other-customer', { impact: 'Quillon Freight is affected.' }, { impact: 'Freight is affected.' }],
  ['other-customer', { evidence: '`vpn.quillon.example`' }, { evidence: '`app.example.com` and `notquillon.example`' }],
  ['placeholder', { impact: 'It harms {{asset}}.' }, { impact: 'It renders {{7*7}}.' }],
  ['placeholder', { impact: 'TODO explain' }, { impact: 'The source has a `TODO` comment.' }],
  [
    'secret',
    { evidence: '```\nuser=a&password=Tr0ub4dor3\n```' },
    { evidence: '```\nuser=a&password=[REDACTED]\n```' },
  ],
  [
    'secret',
    { evidence: `\`AKIA${'Q7'.repeat(8)}\`` },
    { evidence: 'Password: required. The key starts with `AKIA`.' },
  ],
  ['missing-evidence', { evidence: ' ' }, { evidence: 'Seen.' }],
  ['missing-remediation', { remediation: '' }, { remediation: 'Fix it.' }],
  ['missing-asset', { locations: [] }, {}],
  ['out-of-scope', { asset: '198.51.100.16' }, { asset: '198.51.100.15' }],
  ['severity-mismatch', { cvssVector: HIGH, severity: 'low', severityReason: 'Internal' }, { cvssVector: HIGH }],
  ['duplicate', { description: `${TWIN} today.` }, { description: 'The order page shows the details of an error.' }],
];

/** A busy machine may need several calls for the language. */
async function allChecks(path: string): Promise<any[]> {
  const found = (await manager.read(`${path}/checks`)).checks;
  return found.some(({ rule }: any) => rule === 'unfinished') ? allChecks(path) : found;
}

beforeAll(async () => {
  const other = await make.customer({ name: 'Quillon Freight Ltd' });
  const otherReport = await make.assessment({ customerId: other.id, stage: 'unscheduled' });
  await manager.must(`/projects/${otherReport.projectId}/scope`, { targets: ['quillon.example'] });
  report = await make.assessment({ findings: [{ description: `${TWIN}.` }] });
  await manager.must(`/projects/${report.projectId}/scope`, { targets: ['198.51.100.0/28'] });
  for (const [index, [, ...pair]] of CASES.entries()) {
    for (const [side, { asset, ...values }] of (pair as any[]).entries()) {
      const assetId = asset
        ? (await manager.must(`/customers/${report.customerId}/assets`, { type: 'host', name: asset, address: asset }))
            .asset.id
        : report.assets[0].id;
      const complete = {
        title: `Case ${index * 2 + side + 100}`,
        severity: 'high',
        evidence: 'Seen.',
        remediation: 'Fix it.',
        locations: [{ assetId }],
      };
      ids[`${index} ${side}`] = (await manager.must(`${report.path}/findings`, { ...complete, ...values })).finding.id;
    }
  }
  checks = await allChecks(report.path);
});

const rulesOf = (id?: string) => checks.filter(({ findingId }) => findingId === id).map(({ rule }) => rule);

test.each(CASES.map(([rule], index) => [rule, index] as const))(
  '%s trips on case %i, and not on its near miss',
  (rule, index) => {
    expect(rulesOf(ids[`${index} 0`])).toContain(rule);
    expect(rulesOf(ids[`${index} 1`])).toEqual([]);
  },
);

test('a message repeats no secret, and tells of another customer only the words that were typed', () => {
  expect(JSON.stringify(checks)).not.toMatch(/Tr0ub4dor3|Ltd/);
  expect(checks.filter(({ rule }) => rule === 'other-customer').map(({ quote }) => quote)).toEqual([
    'Quillon Freight',
    'vpn.quillon.example',
  ]);
});

test("the firm's dictionary silences a spelling check", async () => {
  await engineer.must('/words', { word: 'Atacker' });
  const after = await engineer.read(`${report.path}/checks?findingId=${ids['0 0']}`);
  expect(after.checks.filter(({ rule }: any) => rule === 'spelling')).toEqual([]);
});

test('a blank summary is missed, and a short one is not', async () => {
  const { path } = await make.assessment();
  const rulesWith = async (executiveSummary: string) => {
    await engineer.must(path, { executiveSummary });
    return (await engineer.read(`${path}/checks?language=false`)).checks.map(({ rule }: any) => rule);
  };
  expect([await rulesWith(' \n'), await rulesWith('Sound.')]).toEqual([['missing-summary'], []]);
});

test.each([
  ['We found three findings.', 1],
  ['There are two high-risk issues and one low.', 1],
  ['We found two findings: one high and 1 low. One finding needs work on 3 high ports.', 0],
])('counts in “%s” trip %i checks', async (executiveSummary, count) => {
  const { path } = await make.assessment({ findings: [{ severity: 'high' }, { severity: 'low' }] });
  await engineer.must(path, { executiveSummary });
  const found = (await engineer.read(`${path}/checks?language=false`)).checks;
  expect(found.filter(({ rule }: any) => rule === 'summary-count')).toHaveLength(count);
});

test('the 124 shipped templates are complete, and trip no check of their words', async () => {
  const { findingTemplates } = await engineer.read('/findingtemplates?limit=1000');
  expect(findingTemplates).toHaveLength(124);
  const { path, assets } = await make.assessment();
  for (const { id, cwe, cvssVector, impact, remediation } of findingTemplates) {
    expect([cwe, cvssVector, impact, remediation].every(Boolean)).toBe(true);
    await engineer.must(`${path}/findings/insert`, { templateId: id, assetId: assets[0].id });
  }
  const found = (await allChecks(path)).filter(({ rule }) => !rule.startsWith('missing'));
  expect(found.map(({ message }: any) => message)).toEqual([]);
}, 360_000);
