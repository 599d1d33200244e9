import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import { STAGE_LABELS } from '@contract/lifecycles/assessments';
import type { Assessment } from '@contract/schemas/assessments';
import type { EmptyStateProps } from '../../ui/EmptyState';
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

const NONE_YET = {
  title: t('No assessments yet'),
  text: t('Each round of testing that a subscription pays for appears here.'),
};

interface AssessmentTableProps {
  withinCustomer?: boolean;
  /** The tab that a row opens. */
  tab?: string;
  empty?: EmptyStateProps;
}

export function AssessmentTable({ withinCustomer = false, tab, empty = NONE_YET }: AssessmentTableProps): ReactElement {
  const linkTo = (row: Assessment): string => assessmentPath(row) + (tab ? `?tab=${tab}` : '');
  const seesEngineers = useListContext<Assessment>().data?.some(({ engineers }) => engineers);
  return (
    <RecordTable linkTo={linkTo} empty={empty}>
      <Column
        source="name"
        label={t('Assessment')}
        render={(row) => (
          <Identity
            name={row.name}
            to={linkTo(row)}
            details={[
              !withinCustomer && row.customer.name,
              row.stage === 'scheduled' && !row.authorized && t('Awaiting authorization'),
              row.rejectionReason && t('Sent back'),
              row.onHold && t('On hold'),
              row.unbilled && t('Unbilled'),
            ]}
          />
        )}
      />
      <Column source="startsOn" label={t('Dates')} sx={fromTablet} render={datesOf} />
      {seesEngineers && (
        <Column
          label={t('Engineers')}
          sx={fromDesktop}
          render={({ engineers }) => engineers?.map(({ name }) => name).join(', ')}
        />
      )}
      <Column source="stage" label={t('Stage')} render={({ stage }) => <Stage state={stage} />} />
    </RecordTable>
  );
}
