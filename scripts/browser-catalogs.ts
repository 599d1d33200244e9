import { createHash } from 'node:crypto';
import type { Plugin, Rolldown } from 'vite';
import { catalogFile, shortKey, type CatalogPart } from '../contract/catalog-parts';
import { LANGUAGES, SOURCE_LANGUAGE } from '../contract/languages';
import { messagesIn, readCatalog } from './messages';

const SIGNED_IN_APP = /src\/app\/AdminApp\.tsx$/;

function messagesByPart(bundle: Rolldown.OutputBundle): Record<CatalogPart, string[]> {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const isPublic = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports, dynamicImports } of isPublic) {
    const reached = chunks.filter(({ fileName }) => imports.includes(fileName) || dynamicImports.includes(fileName));
    for (const chunk of reached) if (!SIGNED_IN_APP.test(chunk.facadeModuleId ?? '')) isPublic.add(chunk);
  }
  const messagesOf = (some: Rolldown.OutputChunk[]): Set<string> =>
    new Set(
      some
        .flatMap(({ moduleIds }) => moduleIds)
        .filter((id) => /\.tsx?$/.test(id) && !id.includes('node_modules'))
        .flatMap(messagesIn),
    );
  const [first, all] = [messagesOf([...isPublic]), [...messagesOf(chunks)]];
  if (new Set(all.map(shortKey)).size < all.length)
    throw new Error('Two messages have one short key. Reword the new one.');
  return { public: [...first], app: all.filter((message) => !first.has(message)) };
}

/** Writes, for each language, the messages that the bundle uses, and tells the page their edition. */
export function browserCatalogs(): Plugin {
  let edition = '';
  return {
    name: 'browser-catalogs',
    generateBundle(_options, bundle) {
      const parts = Object.entries(messagesByPart(bundle)) as [CatalogPart, string[]][];
      const files = LANGUAGES.filter((language) => language !== SOURCE_LANGUAGE).flatMap((language) => {
        const catalog = readCatalog(language);
        return parts.map(([part, messages]) => {
          const entries = messages.filter((each) => catalog[each]).map((each) => [shortKey(each), catalog[each]]);
          return { language, part, source: JSON.stringify(Object.fromEntries(entries)) };
        });
      });
      edition = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 10);
      for (const { language, part, source } of files)
        this.emitFile({ type: 'asset', fileName: catalogFile(language, part, edition), source });
    },
    transformIndexHtml: { order: 'post', handler: (html) => html.replace('<html', `<html data-messages="${edition}"`) },
  };
}
