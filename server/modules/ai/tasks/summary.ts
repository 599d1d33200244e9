import { SEVERITIES } from '@contract/severity';
import { countOf } from '@contract/words/nouns';
import { conflict } from '../../../platform/errors';
import type { AssessmentRow } from '../../../schema/assessments';
import { addedFacts, lostFacts } from '../facts';
import { describe, toFix, type Material } from '../material';
import { prompt } from '../prompts';
import type { Task } from '../task';
import { planDigest } from './digest';
import { unwrapped } from './replies';

/** Counted here, since a model counts badly, and not at all across parts. */
export function totalsOf(findings: Material[]): string {
  const bySeverity = (some: Material[]): string =>
    SEVERITIES.map((wanted) => `${some.filter(({ severity }) => severity === wanted).length} ${wanted}`).join(', ');
  const open = toFix(findings);
  return `Totals: ${countOf(findings.length, 'finding')} (${bySeverity(findings)}). Still open: ${open.length} (${bySeverity(open)}).`;
}

export function summaryTask(report: AssessmentRow, findings: Material[]): Task {
  if (findings.length === 0) throw conflict('This report has no findings to summarize yet.');
  const texts = [
    ...(report.scope.trim() ? [`Notes on scope:\n\n${report.scope}`] : []),
    ...(report.limitations.trim() ? [`Limitations:\n\n${report.limitations}`] : []),
    ...findings.map((finding) => describe(finding, ['description', 'impact', 'remediation'])),
  ];
  const closing = totalsOf(findings);
  return {
    texts,
    name: 'summary',
    subject: report,
    findings,
    plan: (kit) =>
      planDigest(kit, {
        ...{ texts, closing, instructions: [prompt('summary')], isShown: true },
        read(answer) {
          const text = kit.masks.restore(unwrapped(answer));
          const lost = lostFacts(report.executiveSummary, text, kit.findHosts);
          return { texts: [{ text, lost, added: addedFacts([...texts, closing], text, kit.findHosts) }] };
        },
      }),
  };
}
