import { Button, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link as RouterLink } from 'react-router-dom';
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
              Writing desk
            </Link>,
            customer.name,
          ]}
          actions={
            <Button component={RouterLink} to={`/app/projects/${id}`} variant="outlined">
              Open the project
            </Button>
          }
        >
          <RelatedList
            title="Reports"
            resource="assessments"
            filter={{ projectId: id }}
            sort={{ field: 'number', order: 'DESC' }}
          >
            <RecordTable<Assessment>
              linkTo={(row) => reportPath(row.id)}
              empty={{ title: 'No reports yet', text: 'Each round of testing has one.' }}
            >
              <ReportColumn
                source="name"
                label="Report"
                render={(row) => <Identity name={row.name} to={reportPath(row.id)} details={[datesOf(row)]} />}
              />
              <ReportColumn label="Findings" sx={fromTablet} render={({ findingCount }) => findingCount} />
              <ReportColumn source="stage" label="Stage" render={({ stage }) => <Stage state={stage} />} />
            </RecordTable>
          </RelatedList>
          <RelatedList title="Findings" resource="findings" filter={{ projectId: id }}>
            <RecordTable<Finding>
              linkTo={(row) => findingPath(row.id)}
              empty={{ title: 'No findings yet', text: 'Open a report that is in testing to write the first.' }}
            >
              <FindingColumn
                source="title"
                label="Finding"
                render={(row) => <Identity name={row.title} to={findingPath(row.id)} details={[row.reference]} />}
              />
              <FindingColumn
                label="Writing"
                sx={fromTablet}
                render={({ writing }) => writing && WRITING_STATE_LABELS[writing]}
              />
              <FindingColumn
                source="severity"
                label="Severity"
                render={({ severity }) => <SeverityChip severity={severity} />}
              />
            </RecordTable>
          </RelatedList>
        </RecordPage>
      )}
    </WithRecord>
  );
}
