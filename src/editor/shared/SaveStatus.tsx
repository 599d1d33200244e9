import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { statusChipOf } from '../../ui/StatusChip';
import { saveStateAtom } from './saving';

const Chip = statusChipOf(
  {
    saved: 'Saved',
    saving: 'Saving…',
    offline: 'Offline. Kept on this device',
    refused: 'Not saved. See the marked field',
    barred: 'Not saved. Copy your text',
  },
  { saved: 'success', offline: 'warning', refused: 'error', barred: 'error' },
);

export function SaveStatus(): ReactElement {
  return (
    <span role="status" aria-label="Save state">
      <Chip state={useAtomValue(saveStateAtom)} />
    </span>
  );
}
