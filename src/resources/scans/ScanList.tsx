import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { SCAN_STATUS_LABELS } from '@contract/lifecycles/scans';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { ScanTable } from './ScanTable';

export default function ScanList(): ReactElement {
  return (
    <ListPage
      title={t('Scans')}
      noun="scan"
      filters={<ChoiceFilter label={t('Status')} source="status" choices={choicesOf(SCAN_STATUS_LABELS)} />}
    >
      <ScanTable />
    </ListPage>
  );
}
