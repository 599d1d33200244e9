import { addDays } from '@contract/dates';
import { isMarkdown } from '@contract/finding-fields';
import { language, localized, t } from '@contract/i18n';
import { escapeMarkdown, uploadUrl } from '@contract/markdown';
import { REPORT_FIELDS, type ReportValues } from '@contract/placeholders';
import type { FieldDefinition, FieldValue } from '@contract/schemas/finding-fields';
import { outlineFrom } from '../../../access/outline';
import { valuesOf } from '../../../access/report-values';
import { factTable, paragraph } from '../../../platform/documents/layout';
import { frozenSections, type FullReport, type ReportedFinding } from '../document';
import { framed, section, type Draft } from './frame';

export const SAMPLE_IMAGE = '00000000-0000-4000-8000-000000000000';

const finding = (
  number: number,
  values: Partial<ReportedFinding> & Pick<ReportedFinding, 'title' | 'severity'>,
): ReportedFinding => ({
  ...{ id: '', revisionId: '', reference: `F-${number}`, status: 'open', dueOn: null, severityReason: '' },
  ...{ cvssVector: null, cvssScore: null, category: '', cwe: null, otherCwes: [], custom: {} },
  ...{ description: '', impact: '', evidence: '', remediation: '', references: '' },
  locations: [{ asset: 'https://app.example.com', place: '/search', status: 'open' }],
  ...values,
});

const FINDINGS = localized(() => [
  finding(1, {
    ...{ title: t('SQL injection in the search filter'), severity: 'critical', category: t('Injection'), cwe: 89 },
    ...{ cvssVector: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H', cvssScore: 9.8 },
    description: t('The `sort` parameter goes into a query **as it arrives**.'),
    impact: t(
      'Anyone can read and change the database.[^1] [](#F-2) makes this easier to use.\n\n[^1]: We read only our own test account.',
    ),
    evidence: t(
      '```http mark=1:18-43 caption="The request"\nGET /search?sort=(SELECT+current_user)::int HTTP/1.1\nHost: app.example.com\n```\n\n![The error names the database user]({image})',
      { image: uploadUrl(SAMPLE_IMAGE) },
    ),
    remediation: t(
      '1. Accept only known values:\n   1. `name`\n   2. `date`\n2. Run the application with fewer rights.',
    ),
  }),
  finding(2, {
    ...{ title: t('Security headers are missing'), severity: 'low', category: t('Configuration') },
    description: t(
      '| Header | Sent |\n|---|---|\n| Content-Security-Policy | No |\n| Strict-Transport-Security | No |\n\nTable: The headers that we looked for',
    ),
    remediation: t('- Send both headers.\n- Check them in each release.\n\n> Begin with a policy that only reports.'),
    references: 'https://example.com/headers',
  }),
]);

function sampleValue({ type, choices }: FieldDefinition, index: number): FieldValue {
  const choice = choices.at(index === 0 ? -1 : 0)?.value ?? 'sample';
  const text = t('A sample of this field.');
  return { text, markdown: text, number: 3, date: '2026-03-31', boolean: index === 0, choice, choices: [choice] }[type];
}

type Setting = Pick<FullReport, 'branding' | 'look' | 'design' | 'fields'>;

/** Made-up content that shows each kind of block in the firm's look. */
export function sampleReport(setting: Setting, today: string): FullReport {
  const own = setting.fields.filter(({ builtIn }) => !builtIn);
  const findings = FINDINGS.map((each, index) => ({
    ...each,
    custom: Object.fromEntries(own.map((field) => [field.key, sampleValue(field, index)])),
  }));
  const report: FullReport = {
    ...{
      ...setting,
      name: t('Sample test'),
      language: language(),
      project: t('Sample project'),
      customer: t('Sample Customer'),
      isDraft: false,
    },
    ...{ issuedOn: today, startsOn: today, endsOn: today, engineers: [t('Sample Tester')], sections: [] },
    data: {
      deadlineDays: { critical: 7, low: 120 },
      contacts: [{ name: t('Sample Contact'), role: t('Contact at Sample Customer'), reach: 'contact@example.com' }],
      ports: [{ host: 'app.example.com', port: 443, protocol: 'tcp', service: 'https' }],
      previous: { name: t('Sample test, round 1'), issuedOn: addDays(today, -365), findings: findings.slice(1) },
    },
    editions: [
      { number: 1, on: today, author: t('Sample Tester'), approver: t('Sample Reviewer'), changes: t('First issue.') },
    ],
    executiveSummary: t('This is a sample. Its customer and findings are made up.'),
    scope: t('The public site, without signing in.'),
    methodology: t('We tested by hand, with the help of a scanner.'),
    limitations: t('The test shows what was present on the agreed days.'),
    targets: [{ assetId: SAMPLE_IMAGE, address: 'https://app.example.com', type: 'web-app' }],
    exclusions: t('Denial of service.'),
    coverage: [
      { section: t('Web application'), text: t('Test input handling'), state: 'done' },
      { section: t('Web application'), text: t('Test file uploads'), state: 'not-applicable' },
    ],
    findings,
    images: {},
  };
  const outline = outlineFrom('', setting.look.sections).map((each) => ({
    ...each,
    text: each.text || (each.hint && `*${escapeMarkdown(each.hint)}*`),
  }));
  return { ...report, sections: frozenSections(outline, valuesOf(report, 1)) };
}

/** The portal's own look with placeholders for content: a template to start from. */
export function layOutStarter(sample: FullReport, withFindings: boolean): Draft {
  const fields = Object.fromEntries(REPORT_FIELDS.map((name) => [name, `{{${name}}}`])) as ReportValues;
  const placeholder = ({ key }: { key: string }): string => `{{finding.${key}}}`;
  const facts = sample.fields.filter((field) => !isMarkdown(field) && field.key !== 'title');
  const repeated = [
    paragraph('{{#findings}}'),
    ...section(2, '{{finding.reference}} {{finding.title}}', [
      factTable([...facts, { key: 'status', label: t('Status') }].map((field) => [field.label, placeholder(field)])),
    ]),
    ...sample.fields.filter(isMarkdown).flatMap((field) => section(3, field.label, [paragraph(placeholder(field))])),
    paragraph('{{/findings}}'),
  ];
  return framed(sample, fields, [paragraph('{{report}}'), ...(withFindings ? repeated : [])]);
}
