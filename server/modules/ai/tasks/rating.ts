import { z } from 'zod';
import { CVSS_VERSIONS, scoreCvss, type CvssVersion } from '@contract/cvss';
import { t } from '@contract/i18n';
import { addedFacts } from '../facts';
import { sectionsOf, type Material } from '../material';
import { offFormat } from '../problems';
import { prompt } from '../prompts';
import type { Task } from '../task';
import { planDigest } from './digest';
import { jsonIn } from './replies';

const Reason = z
  .union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))])
  .pipe(z.string().min(1));
const Reply = z.object({
  cwe: z.preprocess((cwe) => Number(String(cwe).replace(/^CWE-/i, '')), z.int().min(1).max(99_999)),
  cweReason: Reason,
  vector: z.string(),
  vectorReason: Reason,
});

/** The present rating is not sent, so that it cannot sway the model. The score is the portal's own sum. */
export function ratingTask(finding: Material, version: CvssVersion): Task {
  const texts = [`Title: ${finding.title}`, ...sectionsOf(finding, ['description', 'impact', 'evidence'])];
  const metrics = [...CVSS_VERSIONS[version].base].map(([metric, values]) => `${metric} (${values.join(', ')})`);
  return {
    texts,
    name: 'rating',
    subject: finding,
    findings: [finding],
    plan: (kit) =>
      planDigest(kit, {
        texts,
        instructions: [prompt('rating', { version, metrics: metrics.join(', ') })],
        isShown: false,
        read(answer) {
          const { cwe, vector, ...reply } = jsonIn(answer, '{}', Reply);
          const scored = scoreCvss(vector);
          if ('problem' in scored)
            throw offFormat(t('Its vector is not valid. {problem}', { problem: scored.problem }));
          const [cweReason, vectorReason] = [kit.masks.restore(reply.cweReason), kit.masks.restore(reply.vectorReason)];
          const given = [...texts, `CWE-${cwe} ${scored.vector}`];
          const added = addedFacts(given, `${cweReason}\n\n${vectorReason}`, kit.findHosts);
          return { rating: { ...scored, cwe, cweReason, vectorReason, added } };
        },
      }),
  };
}
