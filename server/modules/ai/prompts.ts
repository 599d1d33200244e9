import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/paths';

const texts = new Map<string, string>();

/** The text of `prompts/{name}.md`, with each `{{key}}` filled. */
export function prompt(name: string, values: Record<string, string> = {}): string {
  const text = texts.get(name) ?? readFileSync(packagePath('server/modules/ai/prompts', `${name}.md`), 'utf8').trim();
  texts.set(name, text);
  return text.replace(/\{\{(\w+)\}\}/g, (whole, key: string) => values[key] ?? whole);
}

/** Sets text apart from instructions. Masking has replaced any such tag within it. */
export const tagged = (tag: 'material' | 'request' | 'conversation', text: string): string =>
  `<${tag}>\n${text}\n</${tag}>`;
