import { catalogFile, shortKey, type CatalogPart } from '@contract/catalog-parts';
import { language, speakWith, type Voice } from '@contract/i18n';
import { firstSpoken, SOURCE_LANGUAGE, type Language } from '@contract/languages';

const CHOSEN = 'sallyport.language';
const catalog: Record<string, string> = {};

function wantedHere(): Language {
  return firstSpoken([localStorage.getItem(CHOSEN) ?? '', ...navigator.languages]) ?? SOURCE_LANGUAGE;
}

export async function loadMessages(part: CatalogPart): Promise<void> {
  if (language() === SOURCE_LANGUAGE) return;
  const file = catalogFile(language(), part, document.documentElement.dataset.messages ?? '');
  // A page in English is better than none.
  const messages = await fetch(`/${file}`)
    .then((response) => response.json() as Promise<unknown>)
    .catch(() => ({}));
  Object.assign(catalog, messages);
}

/** Modules read their messages as they load, so this comes before them. */
export async function startSpeaking(): Promise<void> {
  const voice: Voice = { language: wantedHere(), translationOf: (message) => catalog[shortKey(message)] };
  document.documentElement.lang = voice.language;
  speakWith(() => voice);
  await loadMessages('public');
}

/** Remembers the choice on this device, and loads the page afresh if it is in another language. `null` follows the browser. */
export function switchLanguage(chosen: Language | null): void {
  if (chosen) localStorage.setItem(CHOSEN, chosen);
  else localStorage.removeItem(CHOSEN);
  if (wantedHere() !== language()) location.reload();
}
