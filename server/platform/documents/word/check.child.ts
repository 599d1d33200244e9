import type { Element } from '@xmldom/xmldom';
import { strFromU8 } from 'fflate';
import { listOf } from '@contract/text';
import { serveTask } from '../../children';
import { messageOf } from '../../errors';
import { checkTemplateTask, type Placeholders } from '../tasks';
import { BODY, closest, CONTENT_TYPES, PLACEHOLDER, REST, Template, textOf, within } from './template';

const braced = (name: string): string => `{{${name}}}`;
const squeezed = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

function placeOf(part: string, paragraph: Element, index: number, text: string): string {
  const area = part === BODY ? 'the body' : (/header|footer/.exec(part)?.[0].replace(/^/, 'a ') ?? 'the notes');
  const frame = closest(paragraph, 'txbxContent') ? ', in a text box' : closest(paragraph, 'tc') ? ', in a table' : '';
  const start = Math.max(0, text.search(/\{\{|\}\}/) - 30);
  const excerpt = `${start > 0 ? '…' : ''}${text.slice(start, start + 70)}${text.length > start + 70 ? '…' : ''}`;
  return `Paragraph ${index + 1} of ${area}${frame} (“${excerpt}”)`;
}

function unknown(name: string, known: string[]): string {
  const wanted = squeezed(name);
  const meant =
    known.find((each) => squeezed(each) === wanted) ??
    known.find((each) => wanted.length > 2 && squeezed(each).startsWith(wanted.slice(0, 4)));
  const hint = meant ? `Did you mean ${braced(meant)}?` : `Use ${listOf(known.map(braced), 'disjunction')}.`;
  return `${braced(name)} is not a placeholder. ${hint}`;
}

function placeholderProblems(template: Template, { fields, parts }: Placeholders): string[] {
  const blocks = [REST, ...parts];
  const placed = new Set<string>();
  const problems: string[] = [];
  for (const part of template.textParts()) {
    for (const [index, paragraph] of within(template.root(part), 'p').entries()) {
      const text = textOf(paragraph);
      const tell = (problem: string): number => problems.push(`${placeOf(part, paragraph, index, text)}: ${problem}`);
      for (const [whole, name = ''] of text.matchAll(PLACEHOLDER)) {
        if (fields.includes(name)) continue;
        if (!blocks.includes(name)) tell(unknown(name, [...fields, ...blocks]));
        else if (part !== BODY || closest(paragraph, 'tc') || closest(paragraph, 'txbxContent'))
          tell(`${whole} must stand in the body, outside tables and text boxes.`);
        else if (text.trim() !== whole) tell(`${whole} must be alone in its paragraph.`);
        else if (placed.has(name)) tell(`${whole} is there twice.`);
        placed.add(name);
      }
      if (/\{\{|\}\}/.test(text.replace(PLACEHOLDER, ''))) tell('A placeholder needs two braces on each side.');
    }
  }
  if (!placed.has(REST))
    problems.push(`${braced(REST)} is missing. Put it in a paragraph of its own, where the report goes.`);
  return problems;
}

/** What would reach every customer without the firm meaning it to. */
function leftovers(template: Template): string[] {
  const holds = (...names: string[]): boolean =>
    template.textParts().some((part) => names.some((name) => within(template.root(part), name).length > 0));
  const hasMacros = /macroEnabled|vbaProject/i.test(strFromU8(template.files.get(CONTENT_TYPES) ?? new Uint8Array()));
  return [
    hasMacros && 'It has macros. Save it as “Word Document (.docx)”.',
    holds('commentReference') && 'It has comments, which customers would read. Delete them under Review.',
    holds('ins', 'del', 'moveFrom') && 'It has tracked changes, which customers would read. Accept them under Review.',
  ].filter((problem) => problem !== false);
}

serveTask(checkTemplateTask, ({ path, ...placeholders }) => {
  try {
    const template = new Template(path);
    return Promise.resolve([...leftovers(template), ...placeholderProblems(template, placeholders)]);
  } catch (error) {
    return Promise.resolve([messageOf(error)]);
  }
});
