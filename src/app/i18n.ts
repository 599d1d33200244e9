import { defaultI18nProvider, type I18nProvider } from 'react-admin';
import { LOCALE } from '@contract/constants';

const OWN_WORDS: Record<string, string> = { 'ra.validation.required': 'This is required.' };

/** react-admin passes labels and server messages through here too, and those must come out exactly as they went in. */
export const i18nProvider: I18nProvider = {
  translate(key: string, options?: { _?: string }) {
    if (key.startsWith('ra.')) return OWN_WORDS[key] ?? defaultI18nProvider.translate(key, options);
    return options?._ ?? key;
  },
  changeLocale: () => Promise.resolve(),
  getLocale: () => LOCALE,
};
