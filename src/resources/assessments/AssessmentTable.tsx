import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { STAGE_LABELS } from '@contract/lifecycles/assessments';
import type { Assessment } from '@contract/schemas/assessments';
import { datesOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { statusChipOf } from '../../ui/StatusChip';

export const Stage = statusChipOf(STAGE_LABELS, {
  scheduled: 'info',
  testing: 'warning',
  draft: 'warning',
  delivered: 'success',
});

const Column = DataTable.Col<Assessment>;
export const assessmentPath = ({ id }: Assessment): string => `/app/assessments/${id}`;

export function AssessmentTable({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  const seesEngineers = useListContext<Assessment>().data?.some(({ engineers }) => engineers);
  return (
    <RecordTable
      linkTo={assessmentPath}
      empty={{ title: 'No assessments yet', text: 'Each round of testing that a subscription pays for appears here.' }}
    >
      <Column
        source="name"
        label="Assessment"
        render={(row) => (
          <Identity
            name={row.name}
            to={assessmentPath(row)}
            details={[
              !withinCustomer && row.customer.name,
              row.stage === 'scheduled' && !row.authorized && 'Awaiting authorization',
              row.onHold && 'On hold',
              row.unbilled && 'Unbilled',
            ]}
          />
        )}
      />
      <Column source="startsOn" label="Dates" sx={fromTablet} render={datesOf} />
      {seesEngineers && (
        <Column
          label="Engineers"
          sx={fromDesktop}
          render={({ engineers }) => engineers?.map(({ name }) => name).join(', ')}
        />
      )}
      <Column source="stage" label="Stage" render={({ stage }) => <Stage state={stage} />} />
    </RecordTable>
  );
}
