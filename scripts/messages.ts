import { readdirSync, readFileSync } from 'node:fs';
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

export const catalogPath = (language: Language): string => join('locales', `${language}.json`);

export const readCatalog = (language: Language): Record<string, string> =>
  JSON.parse(readFileSync(catalogPath(language), 'utf8')) as Record<string, string>;
