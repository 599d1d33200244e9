import { readFileSync } from 'node:fs';
import { IntlMessageFormat } from 'intl-messageformat';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { formatDate } from '@contract/dates';
import { withoutContext } from '@contract/i18n';
import { baseOf, LANGUAGES } from '@contract/languages';
import { formatMoney, parseMoney, plainAmount } from '@contract/money';
import { placeholdersIn } from '@contract/placeholders';
import { SEVERITY_LABELS } from '@contract/severity';
import { libraryTexts } from '../../scripts/library-texts';
import { allMessages, readCatalog, sourceFiles } from '../../scripts/messages';
import { otherLanguageOf } from '../../server/modules/checks/other-language';
import { inLanguage, languageAskedFor } from '../../server/platform/language';
import { Phrasebook, translated } from '../../server/platform/phrasebook';

const [messages, texts] = [allMessages(), libraryTexts()];

/** The names of a message's values and tags. */
function namesIn(message: string) {
  const walk = (parts: any[]): string[] =>
    parts.flatMap(({ type, value, options = {}, children = [] }) => [
      ...(type === 0 || value === undefined ? [] : [value]),
      ...Object.values<any>(options).flatMap((option) => walk(option.value)),
      ...walk(children),
    ]);
  const ignoreTag = !/<\/\w+>/.test(message);
  return [...new Set(walk(new IntlMessageFormat(message, 'en', {}, { ignoreTag }).getAst()))].sort();
}

describe.each(LANGUAGES.slice(1))('the catalogs of %s', (language) => {
  const [catalog, library] = [readCatalog(language), readCatalog(language, 'locales/library')];

  test('hold every text of the source, and no other (`npm run messages` lists them)', () => {
    for (const [sources, known] of [
      [messages, catalog],
      [texts, library],
    ] as const) {
      const wanted = new Set(sources);
      expect(Object.keys(known).filter((source) => !wanted.has(source))).toEqual([]);
      if (baseOf(language) !== 'en') expect(sources.filter((source) => !known[source])).toEqual([]);
    }
  });

  test('keep each value, tag and placeholder', () => {
    for (const [source, text] of Object.entries(catalog))
      expect(namesIn(text), source).toEqual(namesIn(withoutContext(source)));
    for (const [source, text] of Object.entries(library)) {
      expect(placeholdersIn(text).sort(), source).toEqual(placeholdersIn(source).sort());
      expect(text.split('\n').length, source).toBe(source.split('\n').length);
    }
  });

  test('hold no text that the check takes for another language', () => {
    for (const line of Object.values(library).flatMap((text) => text.split('\n')))
      expect(otherLanguageOf(line, language), line).toBeUndefined();
  });
});

test('no shipped English text is taken for another language', () => {
  for (const line of texts.flatMap((text) => text.split('\n')))
    expect(otherLanguageOf(line, 'en-US'), line).toBeUndefined();
});

test('no screen has words outside the catalog, and the server reads no message before it knows who asks', () => {
  const faults: string[] = [];
  for (const file of sourceFiles()) {
    const visit = (node: ts.Node, isDeferred: boolean, isCode: boolean) => {
      const isLabel =
        ts.isJsxAttribute(node) && /^(aria-)?(label|title|text|helperText|alt)$/.test(node.name.getText());
      const words = ts.isJsxText(node)
        ? node.text
        : isLabel && node.initializer && ts.isStringLiteral(node.initializer)
          ? node.initializer.text
          : '';
      if (!isCode && /\b[A-Z]?[a-z]{3,}\b/.test(words.replace(/^title$|&\w+;|Markdown|Word|Excel|Xero|Sallyport/g, '')))
        faults.push(`${file}: ${words.trim()}`);
      const isMessage = ts.isCallExpression(node) && node.expression.getText() === 't';
      if (isMessage && !isDeferred && !file.startsWith('src')) faults.push(`${file}: ${node.getText()}`);
      const isInCode = isCode || (ts.isJsxElement(node) && /^(code|kbd)$/.test(node.openingElement.tagName.getText()));
      node.forEachChild((child) => visit(child, isDeferred || ts.isFunctionLike(node), isInCode));
    };
    visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true), false, false);
  }
  expect(faults).toEqual([]);
});

test.each([
  ['de-CH, de;q=0.9, en;q=0.8', 'de'],
  ['nl, en-IE;q=0.5, fr;q=0.7', 'fr'],
  ['en-AU', 'en-GB'],
  ['en', 'en-US'],
  ['de;q=0', undefined],
  ['*', undefined],
])('Accept-Language: %s asks for %s', (header, language) => {
  expect(languageAskedFor(header)).toBe(language);
});

test('two tasks at once each keep their own language', async () => {
  const said = () => [SEVERITY_LABELS.high, formatDate('2026-03-02'), formatMoney(125_050, 'EUR').replace(/\s/g, ' ')];
  const later = (language: (typeof LANGUAGES)[number]) =>
    inLanguage(language, () => new Promise((resolve) => setTimeout(resolve)).then(said));
  expect(await Promise.all([later('de'), later('en-GB'), later('en-US')])).toEqual([
    ['Hoch', '02.03.2026', '1.250,50 €'],
    ['High', '2 Mar 2026', '€1,250.50'],
    ['High', 'Mar 2, 2026', '€1,250.50'],
  ]);
});

test('an amount is typed as the language writes it, and the other way is refused, not misread', () => {
  const typed = ['1.250,50', '1 250,50', '1250,5', '1.250', '1,250.50', '1250.50', '1,250'];
  expect(
    inLanguage('de', () => [plainAmount(125_050, 'EUR'), ...typed.map((text) => parseMoney(text, 'EUR'))]),
  ).toEqual([...['1250,50', 125_050, 125_050, 125_050, 125_000], ...[undefined, undefined, undefined]]);
});

test('a phrasebook translates what it knows of a longer text, and leaves the rest', () => {
  const book = new Phrasebook([
    ['- One\n- Two', '- Eins\n- Zwei'],
    ['Three\nFour', 'Drei und vier'],
    ['Gone', ''],
  ]);
  expect(translated([book], '- Two\n- Mine\n\nThree\nFour\n\nThree')).toBe('- Zwei\n- Mine\n\nDrei und vier\n\nThree');
  expect(translated([book, new Phrasebook([['Gone', 'Weg']])], 'Gone')).toBe('Gone');
});
