import { replyKeys } from '@contract/reply-keys';

/** Screens say "partner" where the API says "vendor". A resource may be a nested list, such as `scans/{id}/observations`. */
export const pathOf = (resource: string): string => resource.replace(/^partners\b/, 'vendors');

/** The fields of a reply that hold one of this resource's records, and a list of them. */
export const keysOf = (resource: string): readonly [one: string, many: string] =>
  replyKeys(pathOf(resource).split('/').at(-1) ?? '');

export const resourceOf = (path: string): string => path.replace(/^vendors\b/, 'partners');
