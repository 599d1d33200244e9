import { scoreCvss } from '@contract/cvss';
import { t } from '@contract/i18n';
import type { FindingChanges } from '@contract/schemas/findings';
import { SEVERITY_LABELS } from '@contract/severity';
import { invalid } from '../../platform/errors';
import type { Wording } from '../../schema/findings';

type Rating = Pick<Wording, 'severity' | 'severityReason' | 'cvssVector' | 'cvssScore'>;

/** A vector sets score and severity. Another severity stands only with a reason; `severity: null` goes back to the vector's. */
export function rate(changes: FindingChanges, before?: Rating): Rating {
  const typed = changes.cvssVector === undefined ? before?.cvssVector : changes.cvssVector;
  const severityReason = changes.severityReason ?? before?.severityReason ?? '';
  if (!typed) {
    const severity = changes.severity === undefined ? before?.severity : changes.severity;
    if (!severity) throw invalid({ severity: t('Choose a severity, or give a CVSS vector.') });
    return { severity, severityReason: '', cvssVector: null, cvssScore: null };
  }

  const cvss = scoreCvss(typed);
  if ('problem' in cvss) throw invalid({ cvssVector: cvss.problem });
  const keptOverride = changes.severity === undefined && before?.severityReason ? before.severity : undefined;
  const severity = changes.severity ?? keptOverride ?? cvss.severity;
  const isOverride = severity !== cvss.severity;
  if (isOverride && !severityReason) {
    throw invalid({
      severityReason: t('The vector gives {severity}. Say why this finding is {severity2}.', {
        severity: SEVERITY_LABELS[cvss.severity],
        severity2: SEVERITY_LABELS[severity],
      }),
    });
  }
  return { severity, severityReason: isOverride ? severityReason : '', cvssVector: cvss.vector, cvssScore: cvss.score };
}
