/** The worst first. */
export const SAVE_STATES = ['barred', 'refused', 'offline', 'saving', 'saved'] as const;
export type SaveState = (typeof SAVE_STATES)[number];
