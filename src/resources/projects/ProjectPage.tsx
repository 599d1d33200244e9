import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { Project } from '@contract/schemas/projects';
import { EngineerChatButton } from '../../chat/EngineerChatButton';
import { RelatedChats } from '../../chat/transcripts/ChatTable';
import { useActsAs } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageTabs } from '../../ui/PageTabs';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { SeverityTally } from '../../ui/Severity';
import { ProjectAlerts } from '../alerts/ProjectAlerts';
import { AssessmentTable, Stage } from '../assessments/AssessmentTable';
import { Progress } from '../assessments/Checklist';
import { FindingTable } from '../findings/FindingTable';
import { ImportFindings } from '../findings/ImportFindings';
import { InsightsPanel } from '../findings/insights/InsightsPanel';
import { ProjectScans } from '../scans/ProjectScans';
import { NewAssessment } from './AddWork';
import { ProjectScope } from './ProjectScope';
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

function ScopingAnswers({ services }: { services: NonNullable<Project['services']> }): ReactElement[] {
  return services.map(({ name, answers }, index) => (
    <Section key={index} title={name}>
      {answers.length === 0 && <Typography color="textSecondary">No scoping answers were given.</Typography>}
      {answers.map(({ questionId, question, label }) => (
        <Typography key={questionId} sx={{ py: 0.25 }}>
          {question} <strong>{label}</strong>
        </Typography>
      ))}
    </Section>
  ));
}

function ProjectView({ project }: { project: Project }): ReactElement {
  const { id, can, stage, openFindings, services, team } = project;
  const { currentAssessmentId: current, checklist } = project;
  const isManager = useActsAs()('manager');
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
        <Facts
          title="Project"
          facts={{
            Type: project.type,
            Services: services?.map(({ name }) => name).join('\n'),
            Team: team?.flatMap(({ name, hasLeft }) => (hasLeft ? [] : name)).join('\n'),
            Progress: stage === 'testing' && checklist && checklist.total > 0 && <Progress share={checklist} />,
            'Open findings': openFindings && <SeverityTally counts={openFindings} />,
          }}
        />
      }
    >
      <PageTabs
        tabs={[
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
                actions={isManager && <ImportFindings projectId={id} />}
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
                <ProjectScope projectId={id} canChange={can.includes('scope')} />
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
