import { Button, Card } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import { ScopingAnswers } from '../../shared/ScopingAnswers';
import { useActsAs, useSession } from '../../state/session';
import { EmptyState } from '../../ui/EmptyState';
import { Facts } from '../../ui/Facts';
import { RecordTabs } from '../../ui/RecordTabs';
import { datesOf, dayOf } from '../../ui/format';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { ProjectTargets } from '../assets/ProjectTargets';
import { FindingTable } from '../findings/FindingTable';
import { LeftBehind } from './LeftBehind';
import { RequestForRound } from '../requests/RequestForRound';
import { ProjectScans } from '../scans/ProjectScans';
import { ActionItems } from './ActionItems';
import { AssessmentActions } from './AssessmentActions';
import { Stage } from './AssessmentTable';
import { SignedAuthorization } from './Authorization';
import { Checklist, Progress } from './Checklist';
import { Checks } from './Checks';
import { Credentials } from './Credentials';
import { EffortFacts, TimeEntries } from './Effort';
import { ManagerMoves } from './Interventions';
import { NextStep } from './NextStep';
import { Reports } from './Reports';
import { ReportText } from './ReportText';
import { StageTrack } from './StageTrack';
import { StatusUpdates } from './StatusUpdates';
import { Uploads } from './Uploads';

/** For a seller, who has no tab to open. */
function ProgressOnly(): ReactElement {
  const isPartner = useSession().user.accountType === 'vendor';
  return (
    <Card>
      {isPartner ? (
        <EmptyState
          title={t('Testing has not started')}
          text={t('You see a customer’s findings only while it chooses to share its results with you.')}
        />
      ) : (
        <EmptyState
          title={t('You see only its progress')}
          text={t('The scope and the results are for the testers and the customer.')}
        />
      )}
    </Card>
  );
}

function AssessmentTabs({ assessment }: { assessment: Assessment }): ReactElement {
  const { user } = useSession();
  const actsAs = useActsAs();
  const { id, can, stage, projectId, authorization, findingCount } = assessment;
  const readsContent = typeof findingCount === 'number';
  const isInside = Boolean(assessment.engineers);
  const isTeam = readsContent && actsAs(...TEAM);
  const isParticipant = typeof assessment.credentialCount === 'number';
  const hasBegun = stage !== 'unscheduled' && stage !== 'scheduled';
  const seesResults = hasBegun && (readsContent || user.accountType !== 'staff');
  if (!isInside && !readsContent && !isParticipant && !seesResults) return <ProgressOnly />;
  const newFinding = can.includes('addFinding') && (
    <Button component={Link} to={`/app/ai/editor/pentests/${id}/findings/new`} variant="outlined">
      {t('New finding')}
    </Button>
  );
  const updates = {
    key: 'updates',
    label: t('Updates'),
    count: assessment.statusUpdateCount,
    content: <StatusUpdates assessment={assessment} />,
  };
  return (
    <RecordTabs
      of="assessments"
      record={assessment}
      own={[
        seesResults && {
          key: 'findings',
          label: t('Findings'),
          count: findingCount,
          content: (
            <RelatedList title={t('Findings')} resource="findings" filter={{ assessmentId: id }} actions={newFinding}>
              <FindingTable withinProject />
            </RelatedList>
          ),
        },
        hasBegun && (isParticipant || user.accountType === 'vendor') && updates,
        seesResults && {
          key: 'report',
          label: t('Report'),
          content: (
            <>
              {readsContent && can.includes('edit') && <Checks assessmentId={id} />}
              <Reports assessment={assessment} />
              {readsContent && <ReportText assessment={assessment} />}
            </>
          ),
        },
        isInside && {
          key: 'scope',
          label: t('Scope'),
          content: (
            <>
              {authorization && (
                <SignedAuthorization authorization={authorization} earlier={assessment.signatures?.slice(1) ?? []} />
              )}
              {!assessment.authorized && isParticipant && (
                <ProjectTargets projectId={projectId} canChange={actsAs('manager')} />
              )}
              <ScopingAnswers services={assessment.services ?? []} />
            </>
          ),
        },
        stage === 'scheduled' && isParticipant && updates,
        isParticipant && { key: 'checklist', label: t('Checklist'), content: <Checklist assessment={assessment} /> },
        isParticipant && {
          key: 'actions',
          order: 3,
          label: t('Action items'),
          count: assessment.openActionItems,
          content: <ActionItems assessment={assessment} />,
        },
        isParticipant && {
          key: 'credentials',
          order: 3,
          label: t('Credentials'),
          content: <Credentials assessment={assessment} />,
        },
        isTeam &&
          hasBegun && { key: 'time', order: 3, label: t('Time'), content: <TimeEntries assessment={assessment} /> },
        isTeam && { key: 'scans', order: 3, label: t('Scans'), content: <ProjectScans projectId={projectId} /> },
        isInside && { key: 'files', order: 3, label: t('Files'), content: <Uploads assessmentId={id} /> },
      ]}
    />
  );
}

function AssessmentView({ assessment }: { assessment: Assessment }): ReactElement {
  const { proofreadingDueAt, checklist } = assessment;
  const awaitsReport = !assessment.deliveredAt && !['closed', 'cancelled'].includes(assessment.stage);
  const isOnTeam = useActsAs()(...TEAM) && typeof assessment.credentialCount === 'number';
  const isManager = useActsAs()('manager');
  return (
    <RecordPage
      title={assessment.name}
      trail={[
        <RecordLink resource="customers" to={assessment.customer} />,
        <RecordLink resource="projects" to={assessment.project} />,
      ]}
      status={<Stage state={assessment.stage} />}
      actions={<AssessmentActions assessment={assessment} />}
      notices={
        <>
          <StageTrack stage={assessment.stage} />
          <NextStep assessment={assessment} />
          {isOnTeam && !['unscheduled', 'scheduled', 'testing'].includes(assessment.stage) && (
            <LeftBehind assessmentId={assessment.id} />
          )}
          {isManager && assessment.can.includes('schedule') && !assessment.authorized && (
            <RequestForRound assessment={assessment} />
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Testing')}
            facts={{
              [t('Dates')]: datesOf(assessment) || t('Not set yet'),
              [t('Engineers')]: assessment.engineers?.map(({ name }) => name).join('\n'),
              [t('Testing from')]: assessment.sourceAddresses,
              [t('Progress')]: checklist.total > 0 && <Progress share={checklist} />,
              [t('Emergency')]: assessment.authorization?.emergencyContact,
              [t('Billing')]: assessment.unbilled && t('Unbilled'),
            }}
          />
          <Facts
            title={t('Report')}
            facts={{
              [t('Submitted by')]: assessment.submittedBy?.name,
              [t('Proofreader')]: assessment.proofreader?.name,
              [t('Due')]: awaitsReport && proofreadingDueAt && formatInstant(proofreadingDueAt),
              [t('Delivered')]: dayOf(assessment.deliveredAt),
            }}
          />
          {isOnTeam && <EffortFacts assessmentId={assessment.id} />}
          {isManager && <ManagerMoves assessment={assessment} />}
        </>
      }
    >
      <AssessmentTabs assessment={assessment} />
    </RecordPage>
  );
}

export default function AssessmentPage(): ReactElement {
  return <WithRecord<Assessment>>{(assessment) => <AssessmentView assessment={assessment} />}</WithRecord>;
}
