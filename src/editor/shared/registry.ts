import { bytesToHex, hexToBytes, randomBytes } from '@noble/ciphers/utils.js';
import { getDefaultStore } from 'jotai';
import { io } from 'socket.io-client';
import { language } from '@contract/i18n';
import { SIGNED_OUT, WRITING_PATH, type DocumentName } from '@contract/shared-documents';
import { draftKeysUnder, dropDraft, readDraft, writeDraft } from '../../state/drafts';
import { sessionAtom, signInEndedAtom } from '../../state/session';
import { SharedDocument } from './document';
import type { Keeper, Unsent } from './outbox';
import type { WritingSocket } from './presence';
import { documents, editsAtom, saveStateAtom, unsentPrefix, worstState } from './saving';

const RETRY_MS = 3000;
// Going from a finding to its report should not load the same document twice.
const LINGER_MS = 2000;
const TAB = bytesToHex(randomBytes(8));

const store = getDefaultStore();
const currentUserId = (): string => store.get(sessionAtom)?.user.id ?? '';
let userId = currentUserId();

type Stored = Omit<Unsent, 'update'> & { update: string };

/** Each tab has a key of its own, so that none writes over another's words. */
function keeperOf(name: DocumentName): Keeper {
  const prefix = `${unsentPrefix(userId)}${name}:`;
  return {
    keep(unsent) {
      const stored = unsent.map((each): Stored => ({ ...each, update: bytesToHex(each.update) }));
      if (stored.length > 0) return writeDraft(prefix + TAB, stored);
      dropDraft(prefix + TAB);
      return true;
    },
    others() {
      const keys = draftKeysUnder(prefix).filter((key) => key !== prefix + TAB || !documents.has(name));
      const stored = keys.flatMap((key) => readDraft<Stored[]>(key) ?? []);
      return {
        unsent: stored.map((each) => ({ ...each, update: hexToBytes(each.update) })),
        release: () => keys.filter((key) => key !== prefix + TAB).forEach(dropDraft),
      };
    },
  };
}

const socket: WritingSocket = io({
  path: WRITING_PATH,
  autoConnect: false,
  forceNew: true,
  transports: ['websocket', 'polling'],
  tryAllTransports: true,
  reconnectionDelay: 500,
  reconnectionDelayMax: RETRY_MS,
  auth: (give) => give({ userId, language: language() }),
});

function connect(): void {
  if (documents.size > 0 && !socket.active && !store.get(signInEndedAtom)) socket.connect();
}

// The client tries again by itself unless the server has turned it away.
socket.on('connect_error', ({ message }) => {
  if (message === SIGNED_OUT) store.set(signInEndedAtom, true);
  else if (!socket.active) setTimeout(connect, RETRY_MS);
});
store.sub(signInEndedAtom, connect);
for (const event of ['online', 'offline'])
  addEventListener(event, () => {
    if (event === 'offline' || !socket.connected) socket.disconnect();
    connect();
  });

function drop(name: DocumentName): void {
  documents.get(name)?.document.destroy();
  documents.delete(name);
  if (documents.size === 0) socket.disconnect();
}

// What is unsent stays sealed in the browser's storage for its writer.
store.sub(sessionAtom, () => {
  if (userId === currentUserId()) return;
  userId = currentUserId();
  for (const name of [...documents.keys()]) drop(name);
  store.set(saveStateAtom, 'saved');
});

let tidying: ReturnType<typeof setTimeout> | undefined;

function noteChange(): void {
  queueMicrotask(() => store.set(saveStateAtom, worstState()));
  clearTimeout(tidying);
  tidying = setTimeout(() => {
    for (const [name, { document, holders }] of documents) {
      const hasNotice = Object.keys(document.standing.replaced).length > 0;
      if (holders === 0 && !hasNotice && ['saved', 'refused'].includes(document.state)) drop(name);
    }
  }, LINGER_MS);
}

function entryOf(name: DocumentName): { document: SharedDocument; holders: number } {
  const entry = documents.get(name) ?? { document: new SharedDocument(name, socket, keeperOf(name)), holders: 0 };
  if (!documents.has(name)) {
    const { document } = entry;
    document.subscribe(noteChange);
    document.doc.on(
      'update',
      () => document.standing.isLoaded && queueMicrotask(() => store.set(editsAtom, (count) => count + 1)),
    );
  }
  documents.set(name, entry);
  connect();
  return entry;
}

/** Opens a document for a page. It stays open after `release` until all of it is saved. */
export function hold(name: DocumentName): { document: SharedDocument; release: () => void } {
  const entry = entryOf(name);
  entry.holders += 1;
  noteChange();
  return {
    document: entry.document,
    release() {
      entry.holders -= 1;
      void entry.document.flush(false);
      noteChange();
    },
  };
}

export function send(names: DocumentName[]): void {
  for (const name of names) entryOf(name).document.adopt();
  noteChange();
}
