import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { statusChipOf } from '../../ui/StatusChip';
import { saveStateAtom } from './saving';

const Chip = statusChipOf(
  {
    saved: t('Saved'),
    saving: t('Saving…'),
    offline: t('Offline. Kept on this device'),
    refused: t('Not saved. See the marked field'),
    barred: t('Not saved. Copy your text'),
  },
  { saved: 'success', offline: 'warning', refused: 'error', barred: 'error' },
);

export function SaveStatus(): ReactElement {
  return (
    <span role="status" aria-label={t('Save state')}>
      <Chip state={useAtomValue(saveStateAtom)} />
    </span>
  );
}
