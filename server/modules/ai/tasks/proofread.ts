import { z } from 'zod';
import { t } from '@contract/i18n';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { plainTextOf } from '@contract/prose';
import type { SuggestedComment } from '@contract/schemas/ai';
import { loadSections, textsOfReport, type ReportText } from '../../../access/outline';
import type { Context } from '../../../platform/context';
import { ApiError, conflict } from '../../../platform/errors';
import type { AssessmentRow } from '../../../schema/assessments';
import { addedFacts } from '../facts';
import type { Material } from '../material';
import { cut, pack } from '../parts';
import { ModelProblem } from '../problems';
import { prompt, tagged } from '../prompts';
import { messageFor } from '../stream';
import type { Kit, Task } from '../task';
import { jsonIn } from './replies';

const HEADING_TOKENS = 40;
/** A model that is given much more at once passes over most of it. */
const LONGEST_PART_TOKENS = 12_000;
const Remarks = z.array(
  z.object({ text: z.coerce.number(), quote: z.string(), comment: z.string().trim().min(1).max(2000) }),
);

type Text = Pick<SuggestedComment, 'findingId' | 'field' | 'place'> & { markdown: string };

function textsOf(reportTexts: ReportText[], findings: Material[]): Text[] {
  const own = reportTexts.map(({ field, label, markdown }) => ({ field, markdown, findingId: null, place: label }));
  const ofFindings = findings.flatMap((finding) =>
    [
      ...FINDING_SECTIONS.map((field) => ({ field, label: field, text: finding[field] })),
      ...finding.own.filter(({ isText }) => isText),
    ].map(({ field, label, text }) => ({
      field,
      findingId: finding.id,
      markdown: text,
      place: `${finding.reference}, ${label}`,
    })),
  );
  return [...own, ...ofFindings].filter(({ markdown }) => markdown.trim());
}

/** Nothing, if the words that the remark quotes are not there. */
function commentFrom(remark: z.infer<typeof Remarks>[number], texts: Text[], kit: Kit): SuggestedComment | undefined {
  const source = texts[remark.text - 1];
  if (!source) return undefined;
  const { markdown, ...place } = source;
  const [quoted, comment] = [kit.masks.restore(remark.quote).trim(), kit.masks.restore(remark.comment)];
  const basis = plainTextOf(markdown);
  const quote = [quoted, plainTextOf(quoted)].find((form) => form && basis.includes(form));
  const added = addedFacts([markdown], comment, kit.findHosts).map(({ text }) => text);
  const text = added.length > 0 ? `${comment} [Not in this text: ${added.join(', ')}]` : comment;
  return quote ? { ...place, quote, text } : undefined;
}

export async function proofreadTask(context: Context, report: AssessmentRow, findings: Material[]): Promise<Task> {
  // The type's standard texts are not this report's to correct.
  const sections = (await loadSections(context.db, report)).map((each) =>
    each.isStandard ? { ...each, text: '' } : each,
  );
  const texts = textsOf(textsOfReport(report, sections), findings);
  if (texts.length === 0) throw conflict('This report has no text to proofread yet.');
  const stored = texts.map(({ markdown }) => markdown);
  const places = texts.map(({ place }) => place);
  return {
    name: 'proofread',
    subject: report,
    findings,
    texts: [...stored, ...places],
    async plan(kit) {
      const system = kit.system(prompt('proofread'));
      const room = Math.min(kit.roomBeside(system), LONGEST_PART_TOKENS);
      const headings = await kit.maskAll(places);
      const pieces = (await kit.maskAll(stored)).flatMap((text, index) =>
        cut(text, room - HEADING_TOKENS).map((stretch) => `=== text ${index + 1} (${headings[index]})\n${stretch}\n\n`),
      );
      const requests = pack(pieces, room).map((part) => ({ system, user: tagged('material', part.trimEnd()) }));
      return {
        requests,
        async run(conversation) {
          const found: (SuggestedComment | undefined)[] = [];
          const notes =
            requests.length > 1 ? [`The report was taken in ${requests.length} parts, each by itself.`] : [];
          for (const [index, request] of requests.entries()) {
            try {
              const remarks = jsonIn(await conversation.ask(request), '[]', Remarks);
              found.push(...remarks.map((remark) => commentFrom(remark, texts, kit)));
            } catch (error) {
              if (index === 0 || !(error instanceof ModelProblem || error instanceof ApiError)) throw error;
              // What the earlier parts brought is kept.
              const from = places[Number(/=== text (\d+)/.exec(request.user)?.[1]) - 1];
              notes.push(
                t('The report was not proofread from “{from}” on. {reason}', {
                  from,
                  reason: messageFor(context, error),
                }),
              );
              break;
            }
          }
          const comments = found.flatMap((comment) => comment ?? []);
          const astray = found.length - comments.length;
          if (astray > 0)
            notes.push(
              t('Left out: {astray, plural, one {# comment} other {# comments}} on words that are not in the report.', {
                astray,
              }),
            );
          return { comments, notes };
        },
      };
    },
  };
}
