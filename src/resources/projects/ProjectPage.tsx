import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Project } from '@contract/schemas/projects';
import { EngineerChatButton } from '../../chat/EngineerChatButton';
import { RelatedChats } from '../../chat/transcripts/ChatTable';
import { dataProvider } from '../../dataProvider';
import { ScopingAnswers } from '../../shared/ScopingAnswers';
import { SeverityTally } from '../../shared/Severity';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { RecordTabs } from '../../ui/RecordTabs';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { ProjectAlerts } from '../alerts/ProjectAlerts';
import { AssessmentTable, Stage } from '../assessments/AssessmentTable';
import { Progress } from '../assessments/Checklist';
import { ProjectTargets } from '../assets/ProjectTargets';
import { FindingTable } from '../findings/FindingTable';
import { ImportFindings } from '../findings/ImportFindings';
import { InsightsPanel } from '../findings/insights/InsightsPanel';
import { ProjectScans } from '../scans/ProjectScans';
import { NewAssessment } from './AddWork';
import { ProjectTeam } from './ProjectTeam';

function EditProject({ project }: { project: Project }): ReactElement {
  return (
    <FormDialog<Project>
      label={t('Edit')}
      title={t('Edit project')}
      submitLabel={t('Save')}
      initial={project}
      submit={useSave('projects')}
      done={t('Project saved.')}
    >
      <Text source="name" label={t('Name')} validate={REQUIRED} />
      <Text source="type" label={t('Type')} validate={REQUIRED} />
    </FormDialog>
  );
}

function ProjectView({ project }: { project: Project }): ReactElement {
  const { id, can, stage, openFindings, services, team } = project;
  const { currentAssessmentId: current, checklist } = project;
  const actsAs = useActsAs();
  return (
    <RecordPage
      title={project.name}
      trail={[<RecordLink resource="customers" to={project.customer} />]}
      status={stage && <Stage state={stage} />}
      actions={
        <>
          <EngineerChatButton projectId={id} />
          {openFindings && (
            <Button component={Link} to={`/app/ai/projects/${id}`} variant="outlined">
              {t('Briefing')}
            </Button>
          )}
          {can.includes('edit') && <EditProject project={project} />}
          {current && (
            <Button component={Link} to={`/app/assessments/${current}`} variant="contained">
              {t('Open current assessment')}
            </Button>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Project')}
            facts={{
              [t('Type')]: project.type,
              [t('Services')]: [...new Set(services?.map(({ name }) => name))].join('\n'),
              [t('Team')]: team?.flatMap(({ name, hasLeft }) => (hasLeft ? [] : name)).join('\n'),
              [t('Progress')]: stage === 'testing' && checklist && checklist.total > 0 && (
                <Progress share={checklist} />
              ),
              [t('Open findings')]: openFindings && <SeverityTally counts={openFindings} />,
            }}
          />
          <MoreActions>
            {actsAs('admin') && (
              <ActionButton
                label={t('Export as an archive')}
                button={QUIET}
                action={() => dataProvider.download('GET /projects/:id/archive', { id })}
              />
            )}
          </MoreActions>
        </>
      }
    >
      <RecordTabs
        of="projects"
        record={project}
        own={[
          {
            key: 'assessments',
            label: t('Assessments'),
            count: project.assessmentCount,
            content: (
              <RelatedList
                title={t('Assessments')}
                resource="assessments"
                filter={{ projectId: id }}
                sort={{ field: 'number', order: 'ASC' }}
                actions={can.includes('addAssessment') && <NewAssessment project={project} />}
              >
                <AssessmentTable withinCustomer />
              </RelatedList>
            ),
          },
          openFindings !== null && {
            key: 'findings',
            label: t('Findings'),
            content: (
              <RelatedList
                title={t('Findings')}
                resource="findings"
                filter={{ projectId: id }}
                actions={actsAs('manager') && <ImportFindings projectId={id} />}
              >
                <FindingTable withinProject />
              </RelatedList>
            ),
          },
          openFindings !== null && { key: 'insights', label: t('Insights'), content: <InsightsPanel projectId={id} /> },
          Boolean(services) && {
            key: 'scope',
            label: t('Scope'),
            content: (
              <>
                <ProjectTargets projectId={id} canChange={can.includes('scope')} />
                <ScopingAnswers services={services ?? []} />
              </>
            ),
          },
          Boolean(team) && { key: 'team', label: t('Team'), content: <ProjectTeam project={project} /> },
          can.includes('importScan') && { key: 'scans', label: t('Scans'), content: <ProjectScans projectId={id} /> },
          Boolean(services) && {
            key: 'chats',
            label: t('Chats'),
            content: <RelatedChats filter={{ projectId: id }} />,
          },
          openFindings !== null && { key: 'alerts', label: t('Alerts'), content: <ProjectAlerts projectId={id} /> },
        ]}
      />
    </RecordPage>
  );
}

export default function ProjectPage(): ReactElement {
  return <WithRecord<Project>>{(project) => <ProjectView project={project} />}</WithRecord>;
}
