import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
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
      label="Edit"
      title="Edit project"
      submitLabel="Save"
      initial={project}
      submit={useSave('projects')}
      done="Project saved."
    >
      <Text source="name" label="Name" validate={REQUIRED} />
      <Text source="type" label="Type" validate={REQUIRED} />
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
              Briefing
            </Button>
          )}
          {can.includes('edit') && <EditProject project={project} />}
          {current && (
            <Button component={Link} to={`/app/assessments/${current}`} variant="contained">
              Open current assessment
            </Button>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Project"
            facts={{
              Type: project.type,
              Services: [...new Set(services?.map(({ name }) => name))].join('\n'),
              Team: team?.flatMap(({ name, hasLeft }) => (hasLeft ? [] : name)).join('\n'),
              Progress: stage === 'testing' && checklist && checklist.total > 0 && <Progress share={checklist} />,
              'Open findings': openFindings && <SeverityTally counts={openFindings} />,
            }}
          />
          <MoreActions>
            {actsAs('admin') && (
              <ActionButton
                label="Export as an archive"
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
            label: 'Assessments',
            count: project.assessmentCount,
            content: (
              <RelatedList
                title="Assessments"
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
            label: 'Findings',
            content: (
              <RelatedList
                title="Findings"
                resource="findings"
                filter={{ projectId: id }}
                actions={actsAs('manager') && <ImportFindings projectId={id} />}
              >
                <FindingTable withinProject />
              </RelatedList>
            ),
          },
          openFindings !== null && { key: 'insights', label: 'Insights', content: <InsightsPanel projectId={id} /> },
          Boolean(services) && {
            key: 'scope',
            label: 'Scope',
            content: (
              <>
                <ProjectTargets projectId={id} canChange={can.includes('scope')} />
                <ScopingAnswers services={services ?? []} />
              </>
            ),
          },
          Boolean(team) && { key: 'team', label: 'Team', content: <ProjectTeam project={project} /> },
          can.includes('importScan') && { key: 'scans', label: 'Scans', content: <ProjectScans projectId={id} /> },
          Boolean(services) && { key: 'chats', label: 'Chats', content: <RelatedChats filter={{ projectId: id }} /> },
          openFindings !== null && { key: 'alerts', label: 'Alerts', content: <ProjectAlerts projectId={id} /> },
        ]}
      />
    </RecordPage>
  );
}

export default function ProjectPage(): ReactElement {
  return <WithRecord<Project>>{(project) => <ProjectView project={project} />}</WithRecord>;
}
