import { atom } from 'jotai';

/** The records that an undo of many left as they are, until the person has read the list. */
export const leftAloneAtom = atom<{ undone: number; left: { name: string; reason: string }[] } | null>(null);

/** Rises once an undo is done and the page has fetched what it changed. */
export const undoCountAtom = atom(0);
