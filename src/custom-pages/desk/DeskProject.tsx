import { Button, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { WRITING_STATE_LABELS } from '@contract/lifecycles/findings';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding } from '@contract/schemas/findings';
import type { Project } from '@contract/schemas/projects';
import { Stage } from '../../resources/assessments/AssessmentTable';
import { DESK, findingPath, reportPath } from '../../shared/desk-places';
import { SeverityChip } from '../../shared/Severity';
import { datesOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordPage, WithRecord } from '../../ui/RecordPage';

const ReportColumn = DataTable.Col<Assessment>;
const FindingColumn = DataTable.Col<Finding>;

export default function DeskProject(): ReactElement {
  return (
    <WithRecord<Project> resource="projects">
      {({ id, name, customer }) => (
        <RecordPage
          title={name}
          trail={[
            <Link component={RouterLink} to={DESK}>
              {t('Writing desk')}
            </Link>,
            customer.name,
          ]}
          actions={
            <Button component={RouterLink} to={`/app/projects/${id}`} variant="outlined">
              {t('Open the project')}
            </Button>
          }
        >
          <RelatedList
            title={t('Reports')}
            resource="assessments"
            filter={{ projectId: id }}
            sort={{ field: 'number', order: 'DESC' }}
          >
            <RecordTable<Assessment>
              linkTo={(row) => reportPath(row.id)}
              empty={{ title: t('No reports yet'), text: t('Each round of testing has one.') }}
            >
              <ReportColumn
                source="name"
                label={t('Report')}
                render={(row) => <Identity name={row.name} to={reportPath(row.id)} details={[datesOf(row)]} />}
              />
              <ReportColumn label={t('Findings')} sx={fromTablet} render={({ findingCount }) => findingCount} />
              <ReportColumn source="stage" label={t('Stage')} render={({ stage }) => <Stage state={stage} />} />
            </RecordTable>
          </RelatedList>
          <RelatedList title={t('Findings')} resource="findings" filter={{ projectId: id }}>
            <RecordTable<Finding>
              linkTo={(row) => findingPath(row.id)}
              empty={{ title: t('No findings yet'), text: t('Open a report that is in testing to write the first.') }}
            >
              <FindingColumn
                source="title"
                label={t('Finding')}
                render={(row) => <Identity name={row.title} to={findingPath(row.id)} details={[row.reference]} />}
              />
              <FindingColumn
                label={t('Writing')}
                sx={fromTablet}
                render={({ writing }) => writing && WRITING_STATE_LABELS[writing]}
              />
              <FindingColumn
                source="severity"
                label={t('Severity')}
                render={({ severity }) => <SeverityChip severity={severity} />}
              />
            </RecordTable>
          </RelatedList>
        </RecordPage>
      )}
    </WithRecord>
  );
}
