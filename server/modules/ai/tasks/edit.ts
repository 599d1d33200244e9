import { t } from '@contract/i18n';
import { parseMarkdown } from '@contract/markdown';
import type { EditRequest } from '@contract/schemas/ai';
import { badRequest } from '../../../platform/errors';
import type { Subject } from '../calls';
import { addedFacts, lostFacts } from '../facts';
import type { Material } from '../material';
import { cut, pack, tokensIn } from '../parts';
import { offFormat } from '../problems';
import { prompt, tagged } from '../prompts';
import { inEnglish, type Task } from '../task';
import { unwrapped } from './replies';

/** An edited part may grow, and must still fit the answer. */
const SHARE_OF_ANSWER = 0.7;

/** Cuts between blocks where it can. A code block is never cut, so a part is longer than `room` only if it is one. */
function partsOf(markdown: string, room: number): string[] {
  if (tokensIn(markdown) <= room) return [markdown];
  const blocks = parseMarkdown(markdown).children;
  const startOf = (index: number): number => (index ? (blocks[index]?.position?.start.offset ?? markdown.length) : 0);
  const pieces = blocks.flatMap(({ type }, index) => {
    const source = markdown.slice(startOf(index), startOf(index + 1));
    return type === 'code' ? [source] : cut(source, room);
  });
  return pack(pieces, room);
}

export function editTask(subject: Subject, findings: Material[], request: EditRequest): Task {
  const typed = [request.text, ...('instruction' in request ? [request.instruction] : [])];
  const target = request.task === 'translate' ? request.language : undefined;
  return {
    subject,
    findings,
    ...(target && { language: target }),
    name: request.task,
    texts: typed,
    plan(kit) {
      const { masks, findHosts } = kit;
      const system = kit.system(prompt('edit'), prompt(request.task, target && { language: inEnglish(target) }));
      const wish = 'instruction' in request ? `\n\n${tagged('request', masks.mask(request.instruction))}` : '';
      const room = Math.min(kit.roomBeside(system, wish), Math.floor(kit.answerTokens * SHARE_OF_ANSWER));
      const parts = partsOf(masks.mask(request.text), room).map((text) => ({
        text,
        request: text.trim() && tokensIn(text) <= room && { system, user: tagged('material', text.trim()) + wish },
      }));
      const requests = parts.flatMap((part) => part.request || []);
      if (requests.length === 0) throw badRequest(t('This is one code block, and too long for the model.'));
      const unsent = parts.filter(({ text }) => tokensIn(text) > room).length;

      return {
        requests,
        async run(conversation) {
          let masked = '';
          for (const { text, request: each } of parts) {
            const [lead, tail] = [text.length - text.trimStart().length, text.trimEnd().length];
            const edited = each && unwrapped(await conversation.ask(each, true), text);
            if (each && !edited) throw offFormat();
            masked += edited ? text.slice(0, lead) + edited + text.slice(tail) : text;
            conversation.show(each ? text.slice(tail) : masks.restore(text));
          }
          const text = masks.restore(masked);
          const facts = { lost: lostFacts(request.text, text, findHosts), added: addedFacts(typed, text, findHosts) };
          const notes = [
            requests.length > 1 &&
              t('The text was too long for the model at once, and went in {parts} parts.', { parts: requests.length }),
            unsent > 0 &&
              t(
                'Left as it is and not sent: {unsent, plural, one {# code block} other {# code blocks}} too long for the model.',
                { unsent },
              ),
          ];
          return { texts: [{ text, ...facts }], notes: notes.flatMap((note) => note || []) };
        },
      };
    },
  };
}
