import { createContext } from 'react';
import type { Language } from '@contract/languages';

/** The language of what is being written, and how a passage reads in it. */
export const WritingLanguage = createContext<{ language?: Language; said(text: string): string }>({
  said: (text) => text,
});
