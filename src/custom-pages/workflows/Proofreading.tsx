import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { PROOFREADING_PAGE_SIZE } from '@contract/constants';
import { t } from '@contract/i18n';
import { STAGE_LABELS, stagesUpTo } from '@contract/lifecycles/assessments';
import type { Assessment } from '@contract/schemas/assessments';
import { assessmentPath, Stage } from '../../resources/assessments/AssessmentTable';
import { reportPath } from '../../shared/desk-places';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';

const Column = DataTable.Col<Assessment>;
const linkTo = (row: Assessment): string => (row.stage === 'draft' ? reportPath(row.id) : assessmentPath(row));

export default function Proofreading(): ReactElement {
  return (
    <ListPage
      title={t('Proofreading')}
      noun="report"
      list={{
        resource: 'assessments',
        filter: { maxStage: 'draft' },
        sort: { field: 'proofreadingDueAt', order: 'ASC' },
        perPage: PROOFREADING_PAGE_SIZE,
      }}
      filters={
        <ChoiceFilter
          label={t('Stage')}
          source="stage"
          choices={stagesUpTo('draft').map((id) => ({ id, name: STAGE_LABELS[id] }))}
        />
      }
    >
      <RecordTable
        linkTo={linkTo}
        empty={{
          title: t('Nothing to proofread'),
          text: t('Reports that are on their way appear here, the soonest due first.'),
        }}
      >
        <Column
          source="name"
          label={t('Report')}
          render={(row) => <Identity name={row.name} to={linkTo(row)} details={[row.customer.name]} />}
        />
        <Column
          source="proofreadingDueAt"
          label={t('Due')}
          sx={fromTablet}
          render={({ proofreadingDueAt }) => dayOf(proofreadingDueAt)}
        />
        <Column label={t('Proofreader')} sx={fromDesktop} render={({ proofreader }) => proofreader?.name} />
        <Column source="stage" label={t('Stage')} render={({ stage }) => <Stage state={stage} />} />
      </RecordTable>
    </ListPage>
  );
}
