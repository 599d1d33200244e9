import { t } from '@contract/i18n';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { Question } from '@contract/schemas/ai';
import { conflict } from '../../../platform/errors';
import type { Subject } from '../calls';
import { addedFacts } from '../facts';
import { describe, toFix, type Material } from '../material';
import { tokensIn } from '../parts';
import { prompt, tagged } from '../prompts';
import type { Kit, Task } from '../task';
import { planDigest } from './digest';
import { unwrapped } from './replies';
import { totalsOf } from './summary';

const SHARE_FOR_EARLIER_TURNS = 1 / 3;

interface Topic {
  /** The task when there is no question. */
  opening: 'briefing' | 'explanation';
  subject: Subject;
  findings: Material[];
  texts: string[];
  totals?: string;
}

/** The latest turns that fit, masked. */
function remembered(kit: Kit, turns: string[], room: number): string[] {
  const kept = turns.map(kit.masks.mask);
  while (tokensIn(kept.join('\n\n')) > room) kept.shift();
  return kept;
}

function answerTask({ opening, subject, findings, texts, totals = '' }: Topic, { question, earlier }: Question): Task {
  const name = question ? 'question' : opening;
  const turns = earlier.map((turn) => `Reader: ${turn.question ?? `Write the ${opening}.`}\nYou: ${turn.answer}`);
  return {
    name,
    subject,
    texts: [...texts, question ?? '', ...turns],
    findings,
    async plan(kit) {
      const instructions = [prompt('answer'), prompt(name)];
      const asked = question ? tagged('request', kit.masks.mask(question)) : '';
      const kept = remembered(kit, turns, kit.roomBeside(kit.system(...instructions), asked) * SHARE_FOR_EARLIER_TURNS);
      const closing = [totals, kept.length > 0 && tagged('conversation', kept.join('\n\n')), asked];
      const plan = await planDigest(kit, {
        ...{ texts, instructions, isShown: true, closing: closing.filter(Boolean).join('\n\n') },
        read(answer) {
          const text = kit.masks.restore(unwrapped(answer));
          const words = new Set(text.match(/[\w-]+/g));
          const isCited = ({ reference }: Material): boolean => words.has(reference) || text.includes(`[${reference}]`);
          return {
            texts: [{ text, lost: [], added: addedFacts([...texts, totals, question ?? ''], text, kit.findHosts) }],
            sources: findings
              .filter((finding) => opening === 'explanation' || isCited(finding))
              .map(({ id, reference, title }) => ({ id, reference, title })),
          };
        },
      });
      const forgotten = turns.length - kept.length;
      return {
        ...plan,
        async run(conversation) {
          const result = await plan.run(conversation);
          if (forgotten)
            result.notes.push(
              t('The model had no room for {forgotten, plural, one {# earlier answer} other {# earlier answers}}.', {
                forgotten,
              }),
            );
          return result;
        },
      };
    },
  };
}

/** Evidence stays behind: it is the most sensitive part, and ranking does not need it. */
export function projectQuestion(project: Subject, all: Material[], asked: Question, today: string): Task {
  const open = new Set(toFix(all));
  const findings = [...open, ...(asked.question ? all.filter((finding) => !open.has(finding)) : [])];
  if (findings.length === 0) throw conflict(`This project has no ${asked.question ? '' : 'open '}findings.`);
  const texts = findings.map((finding) => describe(finding, ['description', 'impact', 'remediation']));
  const totals = `Today is ${today}. ${totalsOf(all)}`;
  return answerTask({ opening: 'briefing', subject: project, findings, texts, totals }, asked);
}

export function findingQuestion(finding: Material, asked: Question): Task {
  const texts = [describe(finding, FINDING_SECTIONS)];
  return answerTask({ opening: 'explanation', subject: finding, findings: [finding], texts }, asked);
}
