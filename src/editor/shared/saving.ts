import { atom, getDefaultStore } from 'jotai';
import type { DocumentName } from '@contract/shared-documents';
import { draftKeysUnder } from '../../state/drafts';
import { sessionAtom } from '../../state/session';
import type { SharedDocument } from './document';
import { SAVE_STATES, type SaveState } from './save-states';

// What every page may know of the shared documents, without loading Yjs or the editor.

/** Those on the page, and those that were left with something still to send. `holders` counts the page's uses. */
export const documents = new Map<DocumentName, { document: SharedDocument; holders: number }>();

export const saveStateAtom = atom<SaveState>('saved');

/** Counts the changes to the open documents, whoever made them. */
export const editsAtom = atom(0);

const isUnderWay = ({ state }: SharedDocument): boolean => state === 'offline' || state === 'saving';

export function worstState(): SaveState {
  const counted = [...documents.values()].filter(({ document, holders }) => holders > 0 || isUnderWay(document));
  return SAVE_STATES.find((state) => counted.some(({ document }) => document.state === state)) ?? 'saved';
}

export const unsentPrefix = (userId: string): string => `${userId}:unsent:`;

/** The documents for which any tab of this browser holds edits that the server has not taken. */
export function unsentNames(): DocumentName[] {
  const prefix = unsentPrefix(getDefaultStore().get(sessionAtom)?.user.id ?? '');
  return [
    ...new Set(draftKeysUnder(prefix).map((key) => key.slice(prefix.length, key.lastIndexOf(':')) as DocumentName)),
  ];
}

/** What closing this tab would lose. */
export const hasUnkeptWork = (): boolean =>
  [...documents.values()].some(({ document }) => document.uploads > 0 || !document.outbox.isKept);

export const hasUnsentWork = (): boolean => hasUnkeptWork() || unsentNames().length > 0;
