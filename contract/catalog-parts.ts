/** A browser's catalog comes in two files: what a visitor's pages say, and the rest. */
export type CatalogPart = 'public' | 'app';

export const catalogFile = (language: string, part: CatalogPart, edition: string): string =>
  `assets/messages-${language}-${part}-${edition}.json`;

/** Stands for a message in those files, which would otherwise hold all the English too. It is FNV-1a. */
export function shortKey(message: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < message.length; at += 1) hash = Math.imul(hash ^ message.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
