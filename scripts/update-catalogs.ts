import { writeFileSync } from 'node:fs';
import { baseOf, LANGUAGES, SOURCE_LANGUAGE, type Language } from '../contract/languages';
import { libraryTexts } from './library-texts';
import { allMessages, catalogPath, readCatalog, type Folder } from './messages';

function update(language: Language, folder: Folder, sources: string[]): void {
  const known = new Map(Object.entries(readCatalog(language, folder)));
  // Another English holds only what it spells differently.
  const wanted = sources.filter((source) => known.has(source) || baseOf(language) !== baseOf(SOURCE_LANGUAGE));
  const catalog = Object.fromEntries(wanted.map((source) => [source, known.get(source) ?? '']));
  writeFileSync(catalogPath(language, folder), `${JSON.stringify(catalog, null, 2)}\n`);
  console.log(`${catalogPath(language, folder)}: ${wanted.filter((source) => !known.get(source)).length} to translate`);
}

const [messages, texts] = [allMessages(), libraryTexts()];
for (const language of LANGUAGES.filter((each) => each !== SOURCE_LANGUAGE)) {
  update(language, 'locales', messages);
  update(language, 'locales/library', texts);
}
