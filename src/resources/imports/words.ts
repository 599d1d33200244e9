import { IMPORT_STATUS_LABELS } from '@contract/lifecycles/imports';
import type { Import } from '@contract/records/imports';
import { listOf } from '@contract/text';
import { countOf } from '@contract/words/nouns';
import { statusChipOf } from '../../ui/StatusChip';

export const ImportStatus = statusChipOf(IMPORT_STATUS_LABELS, { ready: 'info', done: 'success', failed: 'error' });

export const contentsOf = ({ summary }: Import): string =>
  listOf(
    Object.entries(summary ?? {})
      .filter(([, count]) => count > 0)
      .map(([plural, count]) => countOf(count, plural.slice(0, -1))),
  );
