import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { statusChipOf } from '../StatusChip';
import { saveStateAtom } from './useAutosave';

const Chip = statusChipOf(
  {
    saved: 'Saved',
    saving: 'Saving…',
    offline: 'Offline. Kept on this device',
    refused: 'Not saved. See the marked field',
    conflict: 'Not saved. Choose a version',
  },
  { saved: 'success', offline: 'warning', refused: 'error', conflict: 'error' },
);

export function SaveStatus(): ReactElement {
  return (
    <span role="status" aria-label="Save state">
      <Chip state={useAtomValue(saveStateAtom)} />
    </span>
  );
}
