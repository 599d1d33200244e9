import { inArray } from 'drizzle-orm';
import { scoreCvss } from '@contract/cvss';
import { LIMITS } from '@contract/limits';
import { codeBlock, escapeMarkdown } from '@contract/markdown';
import type { NewFinding } from '@contract/schemas/findings';
import { worstFirst } from '@contract/severity';
import { countOf } from '@contract/text';
import type { Work } from '../../platform/context';
import { inBatches } from '../../platform/database/sql';
import { observations, type ObservationRow, type ScanRow } from '../../schema/scans';

const EVIDENCE_SAMPLES = 5;
const EVIDENCE_CHARACTERS = 8000;

const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…`.toWellFormed() : text;
// Escaping can double a text's length.
const asProse = (text: string): string => escapeMarkdown(shortened(text, LIMITS.textCharacters / 2));

function evidenceOf(group: ObservationRow[]): string {
  const withOutput = group.filter(({ evidence }) => evidence);
  const samples = withOutput
    .slice(0, EVIDENCE_SAMPLES)
    .map(
      ({ host, place, evidence }) =>
        `${asProse(`${host} ${place}`.trim())}:\n\n${codeBlock(shortened(evidence, EVIDENCE_CHARACTERS))}`,
    );
  const more = withOutput.length - samples.length;
  return [...samples, ...(more > 0 ? [`The scanner gave output for ${countOf(more, 'more location')}.`] : [])].join(
    '\n\n',
  );
}

/** The scanner's vector, if it is one that we score and it agrees with the scanner's severity. */
function agreeingVector({ cvssVector, severity }: ObservationRow): string | null {
  // 3.0 and 3.1 share their base metrics.
  const cvss = scoreCvss((cvssVector ?? '').replace('CVSS:3.0/', 'CVSS:3.1/'));
  return 'vector' in cvss && cvss.severity === severity ? cvss.vector : null;
}

/** A first draft from the observations of one rule, worded from the worst of them. */
export function draftFrom(group: ObservationRow[]): NewFinding {
  const worst = group.toSorted((a, b) => worstFirst(a.severity, b.severity))[0] as ObservationRow;
  const isPortList = worst.ruleId === 'open-port';
  return {
    title: isPortList ? 'Open network ports' : shortened(worst.title, 500),
    severity: worst.severity,
    cvssVector: agreeingVector(worst),
    cwe: worst.cwe,
    description: isPortList ? 'The ports listed under locations accept connections.' : asProse(worst.description),
    evidence: evidenceOf(group),
    remediation: asProse(worst.remediation),
    references: worst.references
      .slice(0, 100)
      .map((reference) => `- ${/^https?:\/\/[^\s<>]+$/.test(reference) ? `<${reference}>` : asProse(reference)}`)
      .join('\n'),
  };
}

export async function markPromoted(
  work: Work,
  scan: ScanRow,
  group: ObservationRow[],
  findingId: string,
): Promise<void> {
  await inBatches(group, (batch) =>
    work.db
      .update(observations)
      .set({ status: 'promoted', findingId })
      .where(
        inArray(
          observations.id,
          batch.map(({ id }) => id),
        ),
      ),
  );
  await work.record('scan.observations-promoted', scan);
}
