import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../contract/languages';

const CALL = /(?<![\w$])(?<![^.]\.)(?:t|rich)\(\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")/g;

const valueOf = (literal: string): string =>
  JSON.parse(
    `"${literal.slice(1, -1).replace(/\\.|"/g, (sign) => ({ "\\'": "'", '"': '\\"' })[sign] ?? sign)}"`,
  ) as string;

export const messagesIn = (file: string): string[] =>
  [...readFileSync(file, 'utf8').matchAll(CALL)].map(([, literal = '']) => valueOf(literal));

export const sourceFiles = (): string[] =>
  ['contract', 'server', 'src'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .sort()
      .map((file) => join(folder, file)),
  );

/** In the order of the source, which keeps those of one screen together. */
export const allMessages = (): string[] => [...new Set(sourceFiles().flatMap(messagesIn))];

/** `library` holds the translations of what a new firm starts with. */
export type Folder = 'locales' | 'locales/library';

export const catalogPath = (language: Language, folder: Folder = 'locales'): string => join(folder, `${language}.json`);

export function readCatalog(language: Language, folder?: Folder): Record<string, string> {
  const path = catalogPath(language, folder);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Record<string, string>) : {};
}
