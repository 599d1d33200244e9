import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import type { Project } from '@contract/schemas/projects';
import { SeverityTally } from '../../shared/Severity';
import { datesOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { Stage } from '../assessments/AssessmentTable';

const Column = DataTable.Col<Project>;

export function ProjectTable({
  withinCustomer = false,
  under = '/app',
}: {
  withinCustomer?: boolean;
  under?: string;
}): ReactElement {
  const linkTo = ({ id }: Project): string => `${under}/projects/${id}`;
  const seesResults = useListContext<Project>().data?.some(({ openFindings }) => openFindings);
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{ title: t('No projects yet'), text: t('A project is made for each service when a quote is converted.') }}
    >
      <Column
        source="name"
        label={t('Project')}
        render={(project) => (
          <Identity
            name={project.name}
            to={linkTo(project)}
            details={[!withinCustomer && project.customer.name, datesOf(project)]}
          />
        )}
      />
      {seesResults && (
        <Column
          label={t('Open findings')}
          sx={fromTablet}
          render={({ openFindings }) => openFindings && <SeverityTally counts={openFindings} />}
        />
      )}
      <Column source="stage" label={t('Stage')} render={({ stage }) => stage && <Stage state={stage} />} />
    </RecordTable>
  );
}
