import { eq, inArray } from 'drizzle-orm';
import { scoreCvss } from '@contract/cvss';
import { t } from '@contract/i18n';
import type { NewFinding } from '@contract/schemas/findings';
import type { ObservationDetails } from '@contract/schemas/scans';
import { worstFirst, type Severity } from '@contract/severity';
import type { Context } from '../../platform/context';
import { allOf, selectable } from '../../platform/database/sql';
import { observations, type ObservationRow } from '../../schema/scans';
import { detailsOfObservation } from './resources';
import { asProse, evidenceOf } from './wording';

type Detailed = ObservationRow & ObservationDetails;

export type ScannedDraft = NewFinding & { severity: Severity };

const EVIDENCE_SAMPLES = 5;

/** The scanner's vector, if it is one that we score and it agrees with the scanner's severity. */
function agreeingVector({ cvssVector, severity }: Detailed): string | null {
  const cvss = scoreCvss(cvssVector ?? '');
  return 'vector' in cvss && cvss.severity === severity ? cvss.vector : null;
}

/** A first draft from the observations of one rule in one scan, worded from the worst of them. */
export async function draftFrom({ db }: Context, scanId: string, group: ObservationRow[]): Promise<ScannedDraft> {
  const first = group.toSorted((a, b) => worstFirst(a.severity, b.severity)).slice(0, EVIDENCE_SAMPLES);
  const isSample = allOf(
    eq(observations.scanId, scanId),
    inArray(
      observations.id,
      first.map(({ id }) => id),
    ),
  );
  const texts = await db
    .select({ id: observations.id, details: selectable(detailsOfObservation) })
    .from(observations)
    .where(isSample);
  const samples = first.flatMap((row) =>
    texts.filter(({ id }) => id === row.id).map(({ details }) => ({ ...row, ...details })),
  );
  const worst = samples[0] as Detailed;
  const isPortList = worst.ruleId === 'open-port';
  return {
    title: isPortList ? t('Open network ports') : worst.title,
    severity: worst.severity,
    cvssVector: agreeingVector(worst),
    cwe: worst.cwe,
    description: isPortList ? t('The ports listed under locations accept connections.') : asProse(worst.description),
    evidence: evidenceOf(samples, group.length - samples.length),
    remediation: asProse(worst.remediation),
    references: worst.references
      .slice(0, 40)
      .map((reference) => `- ${/^https?:\/\/[^\s<>]+$/.test(reference) ? `<${reference}>` : asProse(reference)}`)
      .join('\n'),
  };
}
