import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { addedFacts, lostFacts } from '../facts';
import { sectionsOf, type Material } from '../material';
import { offFormat } from '../problems';
import { prompt } from '../prompts';
import type { Task } from '../task';
import { planDigest } from './digest';
import { unwrapped } from './replies';

const FIELDS = ['title', 'description', 'impact', 'remediation'] as const;
const MARKER = new RegExp(`^={2,} *(${FIELDS.join('|')})[ =]*$`, 'im');
const LONGEST_TITLE = 500;

/** The evidence is read, and never rewritten. */
export function draftTask(finding: Material, notes: string): Task {
  const texts = [
    `The tester's notes:\n\n${notes}`,
    `Working title: ${finding.title}`,
    ...sectionsOf(finding, FINDING_SECTIONS),
  ];
  return {
    texts,
    name: 'draft',
    subject: finding,
    findings: [finding],
    plan: (kit) =>
      planDigest(kit, {
        texts,
        instructions: [prompt('draft')],
        isShown: true,
        read(answer) {
          const pieces = unwrapped(answer).split(MARKER);
          return {
            texts: FIELDS.map((field) => {
              const at = pieces.findIndex((piece, index) => index % 2 === 1 && piece.toLowerCase() === field);
              const text = at < 0 ? '' : kit.masks.restore(pieces[at + 1]?.trim() ?? '');
              if (!text) throw offFormat(`It wrote no ${field}.`);
              if (field === 'title' && (text.includes('\n') || text.length > LONGEST_TITLE))
                throw offFormat('Its title is more than one line.');
              const lost = lostFacts(finding[field], text, kit.findHosts);
              return { field, text, lost, added: addedFacts(texts, text, kit.findHosts) };
            }),
          };
        },
      }),
  };
}
