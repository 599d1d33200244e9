import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Stage } from '@contract/lifecycles/assessments';
import type { Assessment } from '@contract/schemas/assessments';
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
  unscheduled: t('Late to schedule'),
  scheduled: t('Late to start'),
  testing: t('Past its last day'),
  draft: t('Proofreading is late'),
  delivered: t('Fixes are overdue'),
};

const EMPTY_TEXTS: Record<Exclude<BoardTab, 'quoted'>, string> = {
  unscheduled: t('Assessments arrive here when a quote is converted.'),
  scheduled: t('Schedule an assessment, and it waits here for its first day.'),
  testing: t('Tests appear here once they are started.'),
  proofreading: t('Reports appear here when the team submits them.'),
  remediation: t('Delivered assessments stay here while the customer fixes what was found.'),
  closed: t('Closed and cancelled assessments are kept here.'),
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
  if (can.includes('recordPaper') && !authorized)
    return <StepLink to={`${path}?tab=scope`}>{t('Get it signed')}</StepLink>;
  if (can.includes('start')) return <StartTesting assessment={assessment} button={SMALL} />;
  if (can.includes('submit')) return <StepLink to={`${path}?tab=report`}>{t('Finish the report')}</StepLink>;
  if (can.includes('approve')) return <StepLink to={`${path}?tab=report`}>{t('Proofread')}</StepLink>;
  if (late && stage === 'delivered') return <StepLink to={`${path}?tab=findings`}>{t('Chase fixes')}</StepLink>;
  if (can.includes('close')) return <CloseAssessment assessment={assessment} button={SMALL} />;
  return <StepLink to={path}>{t('Open::verb')}</StepLink>;
}

function Marks({ assessment }: { assessment: Assessment }): ReactElement {
  const { stage, late, onHold, authorized, onLeave, customerArchived } = assessment;
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5, mt: 0.5, '&:empty': { display: 'none' } }}>
      {onHold && <StatusChip label={t('On hold')} tone="error" />}
      {late && <StatusChip label={LATE_LABELS[stage] ?? t('Late')} tone="error" />}
      {!authorized && (stage === 'scheduled' || stage === 'testing') && (
        <StatusChip label={t('Not authorized')} tone="warning" />
      )}
      {onLeave?.map(({ id, name }) => (
        <StatusChip key={id} label={t('{name} is on leave', { name })} tone="error" />
      ))}
      {customerArchived && <StatusChip label={t('Customer archived')} tone="warning" />}
      {stage === 'cancelled' && <StatusChip label={t('Cancelled')} />}
    </Box>
  );
}

export function WorkTable({ tab }: { tab: Exclude<BoardTab, 'quoted'> }): ReactElement {
  const sold = useRead('GET /workflows/solddays', { enabled: tab === 'unscheduled' }).data?.days;
  const effortOf = ({ id }: Assessment): string | undefined =>
    sold?.[id] ? t('{id, plural, one {# day} other {# days}} sold', { id: sold[id] }) : undefined;
  const peopleOf = ({ engineers, proofreader }: Assessment): string | undefined =>
    tab === 'proofreading' ? proofreader?.name : engineers?.map(({ name }) => name).join(', ');
  return (
    <RecordTable linkTo={assessmentPath} empty={{ title: t('Nothing at this stage'), text: EMPTY_TEXTS[tab] }}>
      <Column
        source="name"
        label={t('Assessment')}
        render={(row) => (
          <>
            <Identity
              name={row.name}
              to={assessmentPath(row)}
              details={[
                row.customer.name,
                peopleOf(row),
                tab === 'unscheduled' && effortOf(row),
                row.unbilled && t('Unbilled'),
              ]}
            />
            <Marks assessment={row} />
          </>
        )}
      />
      {tab === 'unscheduled' ? (
        <Column
          source="createdAt"
          label={t('Waiting since')}
          sx={fromTablet}
          render={({ createdAt }) => dayOf(createdAt)}
        />
      ) : (
        <Column source="startsOn" label={t('Testing')} sx={fromTablet} render={datesOf} />
      )}
      {tab === 'testing' && (
        <Column label={t('Progress')} sx={fromTablet} render={({ checklist }) => <Progress share={checklist} />} />
      )}
      {tab === 'proofreading' && (
        <Column label={t('Due')} sx={fromTablet} render={({ proofreadingDueAt }) => dayOf(proofreadingDueAt)} />
      )}
      {tab === 'remediation' && (
        <Column
          source="deliveredAt"
          label={t('Delivered')}
          sx={fromTablet}
          render={({ deliveredAt }) => dayOf(deliveredAt)}
        />
      )}
      <Column label={t('Next step')} align="right" render={(row) => <NextStep assessment={row} />} />
    </RecordTable>
  );
}
