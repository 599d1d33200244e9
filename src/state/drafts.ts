import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, hexToBytes, managedNonce } from '@noble/ciphers/utils.js';
import { getDefaultStore } from 'jotai';
import { sessionAtom } from './session';

// Unsent text lives outside react-admin's store, which is wiped when a sign-in ends. It holds findings, so it is sealed
// with a key that comes with the session and is never stored. WebCrypto would not do: it is asynchronous, and a page
// may close right after a keystroke.
const PREFIX = 'sealed-draft:';
const CLEAR_PREFIX = 'draft:';

const store = getDefaultStore();
const storedUnder = (start: string): string[] => Object.keys(localStorage).filter((name) => name.startsWith(start));

/** A draft's key begins with its user's id. Nobody else has a cipher for it. */
function cipherFor(key: string): ReturnType<typeof xchacha20poly1305> | undefined {
  const session = store.get(sessionAtom);
  if (!session?.draftKey || !key.startsWith(`${session.user.id}:`)) return undefined;
  return managedNonce(xchacha20poly1305)(hexToBytes(session.draftKey));
}

export function readDraft<Draft>(key: string): Draft | undefined {
  try {
    const sealed = localStorage.getItem(PREFIX + key);
    const bytes = sealed ? cipherFor(key)?.decrypt(hexToBytes(sealed)) : undefined;
    return bytes && (JSON.parse(new TextDecoder().decode(bytes)) as Draft);
  } catch {
    return undefined;
  }
}

function seal(key: string, json: string): boolean {
  try {
    const bytes = cipherFor(key)?.encrypt(new TextEncoder().encode(json));
    if (bytes) localStorage.setItem(PREFIX + key, bytesToHex(bytes));
    return bytes !== undefined;
  } catch {
    // A full or disabled storage must not stop the typing.
    return false;
  }
}

/** Says whether it is stored. */
export function writeDraft(key: string, draft: unknown): boolean {
  return seal(key, JSON.stringify(draft));
}

export const draftKeysUnder = (start: string): string[] =>
  storedUnder(PREFIX + start).map((name) => name.slice(PREFIX.length));

export function dropDraft(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

/** Version 0.1 kept drafts in the clear. */
export function sealClearDrafts(): void {
  for (const name of storedUnder(CLEAR_PREFIX))
    if (seal(name.slice(CLEAR_PREFIX.length), localStorage.getItem(name) ?? '')) localStorage.removeItem(name);
}

/** They leave the computer with the person who signs out. Those of others who use this browser stay. */
export function dropOwnDrafts(): void {
  const session = store.get(sessionAtom);
  const userIds = session ? [session.user.id, ...session.memberships.map(({ userId }) => userId)] : [];
  for (const id of userIds)
    for (const name of [PREFIX, CLEAR_PREFIX].flatMap((prefix) => storedUnder(`${prefix}${id}:`)))
      localStorage.removeItem(name);
}
