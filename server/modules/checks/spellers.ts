import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { baseOf, type Language } from '@contract/languages';
import type { Config } from '../../platform/config';
import { packagePath } from '../../platform/paths';
import type { Speller } from './language-task';

async function dictionaryIn(folder: string, language: Language): Promise<Speller | undefined> {
  const files = await readdir(folder).catch((): string[] => []);
  const names = files.filter((file) => files.includes(file.replace(/\.aff$/, '.dic')) && file.endsWith('.aff'));
  const own = names.map((file) => file.slice(0, -4)).filter((name) => baseOf(name) === language);
  // Of de_AT, de_CH and de_DE, the language's own country.
  const name = own.find((each) => each.toLowerCase() === `${language}_${language}`) ?? own.toSorted()[0];
  return name ? { dictionary: { aff: join(folder, `${name}.aff`), dic: join(folder, `${name}.dic`) } } : undefined;
}

/** The operator's dictionary before a shipped one. None for a language that has neither. */
export async function spellerFor({ dictionariesDir }: Config, language: Language): Promise<Speller | undefined> {
  if (language === 'en-US' || language === 'en-GB') return { dictionary: language };
  return (await dictionaryIn(dictionariesDir, language)) ?? dictionaryIn(packagePath('dist/dictionaries'), language);
}
