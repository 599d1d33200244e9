import { readFileSync } from 'node:fs';
import type { Element } from '@xmldom/xmldom';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { serveTask } from '../../children';
import { messageOf } from '../../errors';
import { checkWordFileTask, type Placeholders } from '../tasks';
import { leftoversIn } from './leftovers';
import { BODY, closest, PLACEHOLDER, REPEAT, REST, Template, textOf, unpack, within } from './template';

const braced = (name: string): string => `{{${name}}}`;
const squeezed = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

function placeOf(part: string, paragraph: Element, index: number, text: string): string {
  const edge = /header|footer/.exec(part)?.[0];
  const area =
    part === BODY ? t('the body') : edge ? (edge === 'header' ? t('a header') : t('a footer')) : t('the notes');
  const frame = closest(paragraph, 'txbxContent')
    ? `, ${t('in a text box')}`
    : closest(paragraph, 'tc')
      ? `, ${t('in a table')}`
      : '';
  const start = Math.max(0, text.search(/\{\{|\}\}/) - 30);
  const excerpt = `${start > 0 ? '…' : ''}${text.slice(start, start + 70)}${text.length > start + 70 ? '…' : ''}`;
  return t('Paragraph {number} of {place} (“{excerpt}”)', { number: index + 1, place: area + frame, excerpt });
}

function unknown(name: string, known: string[]): string {
  const wanted = squeezed(name);
  const meant =
    known.find((each) => squeezed(each) === wanted) ??
    known.find(
      (each) =>
        wanted.length > 2 && squeezed(each).startsWith(wanted.slice(0, name.startsWith(REPEAT.prefix) ? 11 : 4)),
    );
  const hint = meant
    ? t('Did you mean {quoted}?', { quoted: braced(meant) })
    : t('Use {known}.', { known: listOf(known.map(braced), 'disjunction') });
  return t('{name} is not a placeholder. {hint}', { name: braced(name), hint });
}

function placeholderProblems(template: Template, { fields, parts, record }: Placeholders): string[] {
  const ofRecord = (names: readonly string[]): string[] => names.map((name) => REPEAT.prefix + name);
  const [recordFields, recordParts] = [ofRecord(record.fields), ofRecord(record.parts)];
  let start: Element | undefined;
  const blocks = [REST, ...parts, REPEAT.start, REPEAT.end];
  const placed = new Set<string>();
  const problems: string[] = [];
  for (const part of template.textParts()) {
    for (const [index, paragraph] of within(template.root(part), 'p').entries()) {
      const text = textOf(paragraph);
      const tell = (problem: string): number => problems.push(`${placeOf(part, paragraph, index, text)}: ${problem}`);
      for (const [whole, name = ''] of text.matchAll(PLACEHOLDER)) {
        if (fields.includes(name)) continue;
        const isRepeated = start !== undefined && !placed.has(REPEAT.end);
        if (name.startsWith(REPEAT.prefix)) {
          if (![...recordFields, ...recordParts].includes(name)) tell(unknown(name, [...recordFields, ...recordParts]));
          else if (!isRepeated)
            tell(
              t('{whole} must stand between {start} and {end}.', {
                whole,
                start: braced(REPEAT.start),
                end: braced(REPEAT.end),
              }),
            );
          else if (recordParts.includes(name) && text.trim() !== whole)
            tell(t('{whole} must be alone in its paragraph.', { whole }));
          continue;
        }
        if (name === REPEAT.start) start = paragraph;
        if (!blocks.includes(name)) tell(unknown(name, [...fields, ...blocks]));
        else if (name === REPEAT.end && start?.parentNode !== paragraph.parentNode)
          tell(t('{whole} needs {start} above it, outside tables.', { whole, start: braced(REPEAT.start) }));
        else if (isRepeated && name !== REPEAT.end) tell(t('{whole} cannot stand in the repeated block.', { whole }));
        else if (part !== BODY || closest(paragraph, 'tc') || closest(paragraph, 'txbxContent'))
          tell(t('{whole} must stand in the body, outside tables and text boxes.', { whole }));
        else if (text.trim() !== whole) tell(t('{whole} must be alone in its paragraph.', { whole }));
        else if (placed.has(name)) tell(t('{whole} is there twice.', { whole }));
        placed.add(name);
      }
      if (/\{\{|\}\}/.test(text.replace(PLACEHOLDER, ''))) tell(t('A placeholder needs two braces on each side.'));
    }
  }
  if (start && !placed.has(REPEAT.end))
    problems.push(
      t('{end} is missing. Put it in a paragraph of its own, after the repeated block.', { end: braced(REPEAT.end) }),
    );
  if (!placed.has(REST))
    problems.push(
      t('{rest} is missing. Put it in a paragraph of its own, where the report goes.', { rest: braced(REST) }),
    );
  return problems;
}

serveTask(checkWordFileTask, ({ path, placeholders }) => {
  try {
    if (!placeholders) return Promise.resolve(leftoversIn(unpack(readFileSync(path), (name) => name.endsWith('.xml'))));
    const template = new Template(path);
    return Promise.resolve([...leftoversIn(template.files), ...placeholderProblems(template, placeholders)]);
  } catch (error) {
    return Promise.resolve([messageOf(error)]);
  }
});
