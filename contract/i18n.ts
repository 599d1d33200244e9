import { IntlMessageFormat, type FormatXMLElementFn } from 'intl-messageformat';
import { SOURCE_LANGUAGE, type Language } from './languages';

/** A language with its catalog. */
export interface Voice {
  language: Language;
  translationOf(message: string): string | undefined;
}

export type Value = string | number | bigint | boolean | null | undefined;
/** Only a literal can be found for the catalog. */
export type Literal<Message extends string> = string extends Message ? never : Message;

export const SOURCE_VOICE: Voice = { language: SOURCE_LANGUAGE, translationOf: () => undefined };

let currentVoice = (): Voice => SOURCE_VOICE;

/** A page has one voice for good. The server has one for each request and job. */
export function speakWith(voice: () => Voice): void {
  currentVoice = voice;
}

export const language = (): Language => currentVoice().language;

/** What `make` gives, made once in each language. */
export function perLanguage<Made>(make: (language: Language) => Made): () => Made {
  const made = new Map<Language, Made>();
  return () => {
    const key = language();
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Made;
  };
}

/** `Open::state` and `Open` read alike in English, and are translated apart. */
export const withoutContext = (message: string): string => message.replace(/::[a-z]+$/, '');

const compiled = perLanguage(() => new Map<string, IntlMessageFormat>());

/** The parts of a message. Only with `hasTags` is `<b>…</b>` anything but text. */
export function formatMessage<Part>(
  message: string,
  values: Record<string, Value | Part | FormatXMLElementFn<Part>> | undefined,
  hasTags: boolean,
): (string | Part)[] {
  const text = currentVoice().translationOf(message) ?? withoutContext(message);
  if (!hasTags && !text.includes('{')) return [text];
  const format = compiled().get(text) ?? new IntlMessageFormat(text, language(), {}, { ignoreTag: !hasTags });
  compiled().set(text, format);
  return [format.format<Part>(values)].flat() as (string | Part)[];
}

/** An ICU message, written in US English, in the reader's language. */
export function t<Message extends string>(message: Literal<Message>, values?: Record<string, Value>): string {
  return formatMessage(message, values, false).join('');
}

/** For a constant that holds messages: each entry is read in the language of whoever asks. */
export function localized<Table extends object>(make: () => Table): Table {
  const [table, translated] = [make(), perLanguage(make)];
  for (const key of Object.keys(table) as (keyof Table)[])
    Object.defineProperty(table, key, { get: () => translated()[key] });
  return table;
}
