import { stripVTControlCharacters } from 'node:util';
import { codeBlock } from '@contract/code-block';
import { LIMITS } from '@contract/limits';
import type { TesterCommand } from './command';
import { Failure } from './failure';
import { ID } from './memory';
import { keep, send } from './unsent';

/** A line of nothing but backticks needs two fences as long as itself. */
const PART_CHARACTERS = Math.floor(LIMITS.textCharacters / 3) - 10;

/** As a terminal would have shown it: without colours, and with only the last state of a progress line. */
function asPlainText(output: string): string {
  const shown = (line: string): string => line.split('\r').findLast(Boolean) ?? '';
  return stripVTControlCharacters(output)
    .split('\n')
    .map((line) => shown(line).replace(/[^\P{Cc}\t]/gu, ''))
    .join('\n')
    .trimEnd();
}

function partsOf(text: string): string[] {
  const parts: string[] = [];
  for (let from = 0; from < text.length;) {
    const end = from + PART_CHARACTERS;
    const lineEnd = end < text.length ? text.slice(from, end).lastIndexOf('\n') : -1;
    const to = lineEnd > 0 ? from + lineEnd : end - Number(/[\udc00-\udfff]/.test(text.charAt(end)));
    parts.push(text.slice(from, to));
    from = to + Number(lineEnd > 0);
  }
  return parts;
}

/** Ctrl-C ends the whole pipeline, and what had come by then is still wanted. */
function readInput(isPassedOn: boolean): Promise<string> {
  const { stdin, stdout } = process;
  const chunks: Buffer[] = [];
  stdout.on('error', () => (isPassedOn = false));
  stdin.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if (isPassedOn) stdout.write(chunk);
  });
  return new Promise((resolve) => {
    function finish(): void {
      stdin.destroy();
      resolve(Buffer.concat(chunks).toString());
    }
    stdin.once('end', finish);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, finish);
  });
}

export const note: TesterCommand = {
  flags: { title: 'string', under: 'string', markdown: 'boolean' },
  passesThrough: true,
  async run({ portal, place, text, isSet }) {
    const parentId = text('under')?.match(new RegExp(ID, 'gi'))?.at(-1);
    if (text('under') && !parentId) throw new Failure('usage', '--under takes the id or the address of a note.');
    const parts = partsOf(asPlainText(await readInput(!isSet('json') && !process.stdin.isTTY)));
    if (parts.length === 0) throw new Failure('usage', 'Nothing came on the standard input, so no note was made.');
    const title = (text('title')?.trim() || /\S.*/.exec(parts[0] ?? '')?.[0] || 'Output').slice(0, 150).toWellFormed();
    const kept = parts.map((part, index) =>
      keep(place, 'POST /assessments/:id/notes', {
        title: parts.length > 1 ? `${title}, part ${index + 1}` : title,
        text: isSet('markdown') ? part : codeBlock(part),
        parentId,
      }),
    );
    const ids: string[] = [];
    for (const each of kept) ids.push((await send(portal, each)).note.id);
    return { link: `${place.url}/app/notes/${ids[0]}`, result: { noteIds: ids } };
  },
};
