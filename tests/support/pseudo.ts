import { IntlMessageFormat } from 'intl-messageformat';
import { withoutContext } from '@contract/i18n';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'áƀçďéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĎÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ';

/** No plain letter is left, so whatever still has one was not translated. Placeholders stay. */
export const pseudoText = (text: string) =>
  text.replace(/\{\{\w*\}\}|[a-z]/gi, (letter) => (letter.length > 1 ? letter : ACCENTED[PLAIN.indexOf(letter)]!));

export function pseudoMessage(message: string) {
  const text = withoutContext(message);
  const literals = (parts: any[]): any[] =>
    parts.flatMap((part) =>
      part.type === 0
        ? [part.location]
        : [
            ...Object.values<any>(part.options ?? {}).flatMap(({ value }) => literals(value)),
            ...literals(part.children ?? []),
          ],
    );
  const options = { captureLocation: true, ignoreTag: !/<\/\w+>/.test(text) };
  return literals(new IntlMessageFormat(text, 'en', {}, options).getAst()).reduce(
    (all, { start, end }) =>
      all.slice(0, start.offset) + pseudoText(all.slice(start.offset, end.offset)) + all.slice(end.offset),
    text,
  );
}

const phrasesIn = (text: string) =>
  (text.replace(/\bhttps?:\/\/\S+|\S+@\S+/g, '\n').match(/[A-Za-z]+(?: [A-Za-z]+)*/g) ?? []).filter(
    (phrase) => /[a-z]{2}/.test(phrase) && phrase.length > 2,
  );

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Finds the plain words in a text that `data`, such as what users typed, does not account for. */
export function untranslatedBeside(data: unknown) {
  // A state or a key is data, but is not to be shown as it is stored.
  const typed = stringsIn(data).filter((text) => !/^[a-z]+([-.][a-z]+|[A-Z][a-z]+)?$/.test(text));
  const phrases = new Set(typed.flatMap(phrasesIn));
  const all = ` ${[...phrases].join(' \n ')} `;
  /** `isCut` for a text whose lines break anywhere. */
  return (text: string, isCut = false) =>
    [...new Set(phrasesIn(text))].filter(
      (phrase) => !phrases.has(phrase) && !((isCut || phrase.includes(' ')) && all.includes(` ${phrase}`)),
    );
}
