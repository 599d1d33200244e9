import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { Authorize } from './Authorization';
import { Hold, Resume } from './Interventions';
import { ReportMoves } from './ReportMoves';
import { Schedule } from './Schedule';

function DownloadReport({ assessmentId }: { assessmentId: string }): ReactElement | undefined {
  const current = useAll(`assessments/${assessmentId}/reports`, {
    kind: 'final',
    superseded: false,
    status: 'done',
  }).data;
  const latest = current?.find(({ format }) => format === 'pdf') ?? current?.[0];
  return (
    latest && (
      <Button href={latest.url} variant="contained" startIcon={<DownloadIcon />}>
        {t('Download report')}
      </Button>
    )
  );
}

interface MoveProps {
  assessment: Assessment;
  button?: ButtonProps;
}

export function StartTesting({ assessment: { id }, button }: MoveProps): ReactElement {
  return (
    <ActionButton
      label={t('Start testing')}
      button={button}
      action={() => dataProvider.call('POST /assessments/:id/start', { id })}
      done={t('Testing has started.')}
    />
  );
}

export function CloseAssessment({ assessment: { id }, button }: MoveProps): ReactElement {
  return (
    <FormDialog
      label={t('Close assessment')}
      isFinal
      button={button}
      text={t(
        'The round is finished and its test credentials are erased. Its findings and report stay open to the customer.',
      )}
      submit={() => dataProvider.call('POST /assessments/:id/close', { id })}
      done={t('Assessment closed.')}
    />
  );
}

export function AssessmentActions({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can, stage, authorized } = assessment;
  const { user } = useSession();
  const isOutsider = user.accountType !== 'staff';
  return (
    <>
      {can.includes('schedule') && <Schedule assessment={assessment} />}
      {can.includes('authorize') && !authorized && <Authorize assessment={assessment} />}
      {can.includes('hold') && isOutsider && (
        <Hold
          assessment={assessment}
          label={stage === 'testing' ? t('Stop testing now') : t('Put on hold')}
          button={stage === 'testing' ? { color: 'error' } : {}}
        />
      )}
      {can.includes('resume') && <Resume assessment={assessment} />}
      {can.includes('start') && <StartTesting assessment={assessment} button={MAIN} />}
      {(stage === 'testing' || stage === 'draft') && can.includes('edit') && (
        <Button component={Link} to={`/app/ai/editor/pentests/${id}`} variant="outlined">
          {stage === 'draft' ? t('Proofread') : t('Write report')}
        </Button>
      )}
      <ReportMoves assessment={assessment} />
      {can.includes('close') && <CloseAssessment assessment={assessment} button={MAIN} />}
      {isOutsider && assessment.deliveredAt && <DownloadReport assessmentId={id} />}
    </>
  );
}
