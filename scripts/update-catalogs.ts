import { existsSync, writeFileSync } from 'node:fs';
import { baseOf, LANGUAGES, SOURCE_LANGUAGE } from '../contract/languages';
import { allMessages, catalogPath, readCatalog } from './messages';

const messages = allMessages();
for (const language of LANGUAGES.filter((each) => each !== SOURCE_LANGUAGE)) {
  const known = new Map(Object.entries(existsSync(catalogPath(language)) ? readCatalog(language) : {}));
  // Another English holds only what it spells differently.
  const wanted = messages.filter((message) => known.has(message) || baseOf(language) !== baseOf(SOURCE_LANGUAGE));
  const catalog = Object.fromEntries(wanted.map((message) => [message, known.get(message) ?? '']));
  writeFileSync(catalogPath(language), `${JSON.stringify(catalog, null, 2)}\n`);
  console.log(`${catalogPath(language)}: ${wanted.filter((message) => !known.get(message)).length} to translate`);
}
