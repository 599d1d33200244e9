import { uploadUrl } from '@contract/markdown';
import type { Branding } from '@contract/schemas/company';
import { REPORT_FIELDS, type ReportFields, type ReportLook } from '@contract/schemas/reports';
import { paragraph } from '../../../platform/documents/layout';
import type { FullReport, ReportedFinding } from '../document';
import { framed, type Draft } from './frame';

export const SAMPLE_IMAGE = '00000000-0000-4000-8000-000000000000';

const finding = (
  number: number,
  values: Partial<ReportedFinding> & Pick<ReportedFinding, 'title' | 'severity'>,
): ReportedFinding => ({
  ...{ id: '', revisionId: '', reference: `F-${number}`, status: 'open', dueOn: null, severityReason: '' },
  ...{ cvssVector: null, cvssScore: null, category: '', cwe: null },
  ...{ description: '', impact: '', evidence: '', remediation: '', references: '' },
  locations: [{ asset: 'https://app.example.com', place: '/search', status: 'open' }],
  ...values,
});

const FINDINGS = [
  finding(1, {
    ...{ title: 'SQL injection in the search filter', severity: 'critical', category: 'Injection', cwe: 89 },
    ...{ cvssVector: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H', cvssScore: 9.8 },
    description: 'The `sort` parameter goes into a query **as it arrives**.',
    impact: 'Anyone can read and change the database.',
    evidence: `\`\`\`\nGET /search?sort=(SELECT+current_user)::int HTTP/1.1\nHost: app.example.com\n\`\`\`\n\n![The error names the database user](${uploadUrl(SAMPLE_IMAGE)})`,
    remediation: '1. Accept only known values:\n   1. `name`\n   2. `date`\n2. Run the application with fewer rights.',
  }),
  finding(2, {
    ...{ title: 'Security headers are missing', severity: 'low', category: 'Configuration' },
    description: '| Header | Sent |\n|---|---|\n| Content-Security-Policy | No |\n| Strict-Transport-Security | No |',
    remediation: '- Send both headers.\n- Check them in each release.\n\n> Begin with a policy that only reports.',
    references: 'https://example.com/headers',
  }),
];

/** Made-up content that shows each kind of block in the firm's look. */
export function sampleReport(branding: Branding, look: ReportLook, today: string): FullReport {
  return {
    ...{ branding, look, name: 'Sample web application test', customer: 'Sample Customer', isDraft: false },
    ...{ issuedOn: today, startsOn: today, endsOn: today, engineers: ['Sample Tester'] },
    editions: [{ number: 1, on: today, author: 'Sample Tester', approver: 'Sample Reviewer', changes: 'First issue.' }],
    executiveSummary: 'This is a sample. Its customer and findings are made up.',
    scope: 'The public site, without signing in.',
    methodology: 'We tested by hand, with the help of a scanner.',
    limitations: 'The test shows what was present on the agreed days.',
    targets: [{ assetId: SAMPLE_IMAGE, address: 'https://app.example.com', type: 'web-app' }],
    exclusions: 'Denial of service.',
    coverage: [
      { section: 'Web application', text: 'Test input handling', state: 'done' },
      { section: 'Web application', text: 'Test file uploads', state: 'not-applicable' },
    ],
    findings: FINDINGS,
    images: {},
  };
}

/** The portal's own look with placeholders for content: a template to start from. */
export function layOutStarter(sample: FullReport): Draft {
  const fields = Object.fromEntries(REPORT_FIELDS.map((name) => [name, `{{${name}}}`])) as ReportFields;
  return framed(sample, fields, [paragraph('{{report}}')]);
}
