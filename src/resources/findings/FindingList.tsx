import type { ReactElement } from 'react';
import { FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { SEVERITY_LABELS } from '@contract/severity';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { FindingTable } from './FindingTable';

export default function FindingList(): ReactElement {
  return (
    <ListPage
      title="Findings"
      noun="finding"
      filters={
        <>
          <ChoiceFilter label="Severity" source="severity" choices={choicesOf(SEVERITY_LABELS)} />
          <ChoiceFilter label="Status" source="status" choices={choicesOf(FINDING_STATUS_LABELS)} />
        </>
      }
    >
      <FindingTable />
    </ListPage>
  );
}
