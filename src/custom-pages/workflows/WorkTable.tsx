import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link } from 'react-router-dom';
import type { Stage } from '@contract/lifecycles/assessments';
import type { Assessment } from '@contract/schemas/assessments';
import { countOf } from '@contract/text';
import type { BoardTab } from '@contract/work-board';
import { useRead } from '../../dataProvider/hooks';
import { CloseAssessment, StartTesting } from '../../resources/assessments/AssessmentActions';
import { assessmentPath } from '../../resources/assessments/AssessmentTable';
import { Progress } from '../../resources/assessments/Checklist';
import { Resume } from '../../resources/assessments/Interventions';
import { Schedule } from '../../resources/assessments/Schedule';
import { useSession } from '../../state/session';
import { datesOf, dayOf } from '../../ui/format';
import { SMALL } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { StatusChip } from '../../ui/StatusChip';

const Column = DataTable.Col<Assessment>;

const LATE_LABELS: Partial<Record<Stage, string>> = {
  unscheduled: 'Late to schedule',
  scheduled: 'Late to start',
  testing: 'Past its last day',
  draft: 'Proofreading is late',
  delivered: 'Fixes are overdue',
};

const EMPTY_TEXTS: Record<Exclude<BoardTab, 'quoted'>, string> = {
  unscheduled: 'Assessments arrive here when a quote is converted.',
  scheduled: 'Schedule an assessment, and it waits here for its first day.',
  testing: 'Tests appear here once they are started.',
  proofreading: 'Reports appear here when the team submits them.',
  remediation: 'Delivered assessments stay here while the customer fixes what was found.',
  closed: 'Closed and cancelled assessments are kept here.',
};

export function StepLink({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <Button component={Link} to={to} size="small" variant="outlined" onClick={(event) => event.stopPropagation()}>
      {children}
    </Button>
  );
}

function NextStep({ assessment }: { assessment: Assessment }): ReactElement {
  const { can, stage, authorized, late, endsOn, onLeave } = assessment;
  const { today } = useSession().firm;
  const path = assessmentPath(assessment);
  if (can.includes('resume')) return <Resume assessment={assessment} button={SMALL} />;
  if (can.includes('schedule') && (!endsOn || onLeave?.length || (stage === 'scheduled' && endsOn < today)))
    return <Schedule assessment={assessment} button={SMALL} />;
  if (can.includes('recordPaper') && !authorized) return <StepLink to={`${path}?tab=scope`}>Get it signed</StepLink>;
  if (can.includes('start')) return <StartTesting assessment={assessment} button={SMALL} />;
  if (can.includes('submit')) return <StepLink to={`${path}?tab=report`}>Finish the report</StepLink>;
  if (can.includes('approve')) return <StepLink to={`${path}?tab=report`}>Proofread</StepLink>;
  if (late && stage === 'delivered') return <StepLink to={`${path}?tab=findings`}>Chase fixes</StepLink>;
  if (can.includes('close')) return <CloseAssessment assessment={assessment} button={SMALL} />;
  return <StepLink to={path}>Open</StepLink>;
}

function Marks({ assessment }: { assessment: Assessment }): ReactElement {
  const { stage, late, onHold, authorized, onLeave, customerArchived } = assessment;
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5, mt: 0.5, '&:empty': { display: 'none' } }}>
      {onHold && <StatusChip label="On hold" tone="error" />}
      {late && <StatusChip label={LATE_LABELS[stage] ?? 'Late'} tone="error" />}
      {!authorized && (stage === 'scheduled' || stage === 'testing') && (
        <StatusChip label="Not authorized" tone="warning" />
      )}
      {onLeave?.map(({ id, name }) => (
        <StatusChip key={id} label={`${name} is on leave`} tone="error" />
      ))}
      {customerArchived && <StatusChip label="Customer archived" tone="warning" />}
      {stage === 'cancelled' && <StatusChip label="Cancelled" />}
    </Box>
  );
}

export function WorkTable({ tab }: { tab: Exclude<BoardTab, 'quoted'> }): ReactElement {
  const sold = useRead('GET /workflows/solddays', { enabled: tab === 'unscheduled' }).data?.days;
  const effortOf = ({ id }: Assessment): string | undefined =>
    sold?.[id] ? `${countOf(sold[id], 'day')} sold` : undefined;
  const peopleOf = ({ engineers, proofreader }: Assessment): string | undefined =>
    tab === 'proofreading' ? proofreader?.name : engineers?.map(({ name }) => name).join(', ');
  return (
    <RecordTable linkTo={assessmentPath} empty={{ title: 'Nothing at this stage', text: EMPTY_TEXTS[tab] }}>
      <Column
        source="name"
        label="Assessment"
        render={(row) => (
          <>
            <Identity
              name={row.name}
              to={assessmentPath(row)}
              details={[
                row.customer.name,
                peopleOf(row),
                tab === 'unscheduled' && effortOf(row),
                row.unbilled && 'Unbilled',
              ]}
            />
            <Marks assessment={row} />
          </>
        )}
      />
      {tab === 'unscheduled' ? (
        <Column source="createdAt" label="Waiting since" sx={fromTablet} render={({ createdAt }) => dayOf(createdAt)} />
      ) : (
        <Column source="startsOn" label="Testing" sx={fromTablet} render={datesOf} />
      )}
      {tab === 'testing' && (
        <Column label="Progress" sx={fromTablet} render={({ checklist }) => <Progress share={checklist} />} />
      )}
      {tab === 'proofreading' && (
        <Column label="Due" sx={fromTablet} render={({ proofreadingDueAt }) => dayOf(proofreadingDueAt)} />
      )}
      {tab === 'remediation' && (
        <Column
          source="deliveredAt"
          label="Delivered"
          sx={fromTablet}
          render={({ deliveredAt }) => dayOf(deliveredAt)}
        />
      )}
      <Column label="Next step" align="right" render={(row) => <NextStep assessment={row} />} />
    </RecordTable>
  );
}
