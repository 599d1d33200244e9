import { createHash } from 'node:crypto';
import { dump, load } from 'js-yaml';
import type { Finding } from '@contract/schemas/findings';

const FACTS = ['title', 'severity', 'severityReason', 'cvssVector', 'category', 'cwe', 'otherCwes', 'custom'] as const;
const TEXTS = ['description', 'impact', 'evidence', 'remediation', 'references', 'internalNotes'] as const;

// A comment opens each text, since any heading could also stand within one. Such a line in a text gets a backslash.
const MARK = `<!-- (${TEXTS.join('|')}) -->`;

export type Wording = Record<string, unknown>;

export interface FindingFile {
  id?: string;
  /** For each field, a mark of the value that it was pulled with. */
  pulled: Record<string, string>;
  wording: Wording;
}

const markOf = (value: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify(value ?? ''))
    .digest('hex')
    .slice(0, 8);
const withoutBlankEnds = (text: string): string => text.replace(/^\n+/, '').trimEnd();

function wordingOf(finding: Finding): Wording {
  const texts = TEXTS.map((name) => [name, withoutBlankEnds(finding[name] ?? '')]);
  return Object.fromEntries([...FACTS.map((name) => [name, finding[name]]), ...texts]) as Wording;
}

/** The fields that differ from what the file was pulled with. */
export const changesIn = ({ pulled }: FindingFile, wording: Wording): string[] =>
  Object.keys(wording).filter((name) => markOf(wording[name]) !== pulled[name]);

export const changesInPortal = (file: FindingFile, finding: Finding): string[] => changesIn(file, wordingOf(finding));

export function writeFinding(finding: Finding): string {
  const wording = wordingOf(finding);
  const pulled = [...FACTS, ...TEXTS].map((name) => markOf(wording[name])).join('');
  const front = { ...Object.fromEntries(FACTS.map((name) => [name, wording[name]])), id: finding.id, pulled };
  const guarded = (text: string): string => text.replace(new RegExp(`^\\\\*${MARK}`, 'gm'), '\\$&');
  const texts = TEXTS.map((name) => `<!-- ${name} -->\n\n${guarded(wording[name] as string)}`.trimEnd());
  return `---\n${dump(front, { lineWidth: -1 })}---\n\n${texts.join('\n\n')}\n`;
}

export function readFinding(saved: string): FindingFile {
  // An editor that has changed the first line's end has changed them all. Otherwise a CR is part of some evidence.
  const content = /^\ufeff?--- *\r/.test(saved) ? saved.replace(/\r\n?/g, '\n') : saved;
  const [, front, body = ''] = /^\ufeff?--- *\n([^]*?)\n--- *(?:\n|$)([^]*)$/.exec(content) ?? [];
  if (!front) throw new Error('It must begin with front matter, between two lines of ---.');
  const { id, pulled = '', ...facts } = load(front) as Wording & { id?: string; pulled?: string };
  const [before = '', ...parts] = body.split(new RegExp(`^${MARK}[ \\t]*$`, 'm'));
  const texts: Record<string, string> = before.trim() ? { description: withoutBlankEnds(before) } : {};
  for (let at = 0; at < parts.length; at += 2) {
    const [name = '', text = ''] = parts.slice(at);
    const own = withoutBlankEnds(text).replace(new RegExp(`^\\\\(\\\\*${MARK})`, 'gm'), '$1');
    texts[name] = [texts[name], own].filter(Boolean).join('\n\n');
  }
  const marks = [...FACTS, ...TEXTS].map((name, at) => [name, String(pulled).slice(at * 8, at * 8 + 8)] as const);
  return { id, pulled: Object.fromEntries(marks), wording: { ...facts, ...texts } };
}
