/** What a change was made through. `portal` is its own jobs. */
export const THROUGH = ['screen', 'token', 'bulk', 'import', 'undo', 'portal'] as const;
export type Through = (typeof THROUGH)[number];

/** On the reply to a write that can be undone: the `batchId` of what it changed. */
export const UNDO_HEADER = 'sallyport-batch';

/** On a save that typing caused. A run of them is one change in the history. */
export const TYPING_HEADER = 'sallyport-typing';
