import { eq } from 'drizzle-orm';
import { loadSections } from '../access/outline';
import { changeSection } from '../modules/assessments';
import { changeType } from '../modules/reports';
import type { Work } from '../platform/context';
import { theRow } from '../platform/database/sql';
import type { AssessmentRow } from '../schema/assessments';
import type { FindingRow } from '../schema/findings';
import { reportDesigns, reportTypes } from '../schema/report-types';

/** So that the sample firm's reports show each design. */
export async function chooseDesigns(work: Work): Promise<void> {
  for (const [typeName, designName] of Object.entries({
    'Internal network': 'Bold',
    Cloud: 'Formal',
    'Red team': 'Formal',
  })) {
    const type = theRow(await work.db.select().from(reportTypes).where(eq(reportTypes.name, typeName)));
    const design = theRow(await work.db.select().from(reportDesigns).where(eq(reportDesigns.name, designName)));
    await changeType(work, type.id, { designId: design.id });
  }
}

const LEVELS = {
  critical: ['high', 'high', 'medium'],
  high: ['medium', 'high', 'low'],
  medium: ['medium', 'medium', 'low'],
  low: ['medium', 'low', 'low'],
  info: ['low', 'low', 'low'],
};

export function sampleRatings(severity: FindingRow['severity']): FindingRow['custom'] {
  const [likelihood = '', impactRating = '', effort = ''] = LEVELS[severity];
  return { likelihood, impactRating, effort };
}

/** By a section's key. `refer` takes a finding's place in the round. */
const textsFor = (refer: (index: number) => string): Record<string, string> => ({
  accounts:
    '| Account | Role |\n|---|---|\n| test-user-a | Customer |\n| test-user-b | Customer of another company |\n| test-admin | Administrator |',
  strengths: '- Every page is served over TLS.\n- Uploaded files are stored outside the web root and are never run.',
  walkthrough: [
    'We began on a desk in the office, with no account.',
    `1. We answered a name lookup and received an employee’s sign-in (${refer(1)}).\n2. With that account we asked for a certificate in an administrator’s name (${refer(0)}).\n3. The certificate gave us the domain.[^1] One shared password would have done the same more slowly (${refer(2)}).`,
    'The accounts that must be reset are in [](#section-compromised).',
    '[^1]: We stopped here and told {{customer}} the same day.',
  ].join('\n\n'),
  compromised:
    '| Account | How we obtained it | What to do |\n|---|---|---|\n| sample.user | Its sign-in was captured | Reset the password |\n| Administrator | A certificate in its name | - Revoke the certificate<br>- Reset the password |\n\nTable: Accounts to reset',
  cleanup: 'We requested one certificate, which {{customer}} has revoked. We changed nothing else.',
  environment: 'Three accounts in one region, read through a role that could change nothing.',
  paths: `A key that was never rotated (${refer(2)}) opens the build role, which can raise its own rights (${refer(1)}).`,
});

export async function writeSections(work: Work, assessment: AssessmentRow, written: FindingRow[]): Promise<void> {
  const texts = textsFor((index) => `[](#${written[index]?.reference})`);
  for (const { id, key } of await loadSections(work.db, assessment))
    if (texts[key]) await changeSection(work, assessment.id, id, { text: texts[key] });
}
