import { Stack, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { BooleanInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

// The moves that take an assessment off its usual path.

export function Hold({
  assessment: { id },
  label,
  button,
}: {
  assessment: Assessment;
  label: string;
  button: ButtonProps;
}): ReactElement {
  return (
    <FormDialog
      {...{ label, button }}
      text={t('The testers are told at once, on screen and by mail. A manager of the testing firm lifts the hold.')}
      isDestructive
      submit={dataProvider.submitTo('POST /assessments/:id/hold', { id })}
      done={t('The testers have been told to stop.')}
    >
      <Text
        source="reason"
        label={t('Reason')}
        multiline
        autoFocus
        validate={REQUIRED}
        helperText={t('Both the team and the customer read this.')}
      />
    </FormDialog>
  );
}

export function Resume({
  assessment: { id, hold },
  button = MAIN,
}: {
  assessment: Assessment;
  button?: ButtonProps;
}): ReactElement {
  return (
    <FormDialog
      label={t('Resume')}
      button={button}
      title={t('Lift the hold?')}
      text={
        hold?.byCustomer
          ? t('{by} asked for this hold. Resume only once they have agreed.', { by: hold.by.name })
          : t('The testers are told that they may go on.')
      }
      submit={dataProvider.submitTo('POST /assessments/:id/resume', { id })}
      done={t('The hold is lifted.')}
    />
  );
}

function OfferAgain({ id }: { id: string }): ReactElement {
  const navigate = useNavigate();
  async function replace(): Promise<void> {
    const { assessment } = await dataProvider.call('POST /assessments/:id/replace', { id });
    await navigate(`/app/assessments/${assessment.id}`);
  }
  return (
    <ActionButton
      label={t('Offer this round again')}
      button={SMALL}
      action={replace}
      done={t('It waits to be scheduled.')}
    />
  );
}

export function ManagerMoves({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  return (
    <Stack direction="row" useFlexGap spacing={1} sx={{ flexWrap: 'wrap' }}>
      {can.includes('hold') && <Hold assessment={assessment} label={t('Put on hold')} button={SMALL} />}
      {can.includes('cancel') && (
        <FormDialog
          label={t('Cancel assessment')}
          button={SMALL}
          title={t('Cancel this assessment?')}
          text={t('Its engineers are freed and its test credentials are erased. This cannot be undone.')}
          submitLabel={t('Yes, cancel it')}
          isDestructive
          submit={dataProvider.submitTo('POST /assessments/:id/cancel', { id })}
          done={t('Assessment cancelled.')}
        >
          <Text source="reason" label={t('Reason')} multiline helperText={t('The customer can read this.')} />
          {!assessment.unbilled && !assessment.deliveredAt && (
            <BooleanInput
              source="forfeit"
              label={t('The customer gives up this paid round')}
              helperText={t(
                'Otherwise a new one waits to be scheduled or, if its subscription was cancelled, it is credited.',
              )}
            />
          )}
        </FormDialog>
      )}
      {can.includes('replace') && <OfferAgain id={id} />}
      {can.includes('correct') && (
        <FormDialog
          label={t('Correct the report')}
          button={SMALL}
          text={t(
            'It goes back to the team and through proofreading again. The customer keeps the last report until the next is approved.',
          )}
          submitLabel={t('Reopen')}
          submit={dataProvider.submitTo('POST /assessments/:id/correct', { id })}
          done={t('The report is open for correction.')}
        >
          <Text source="reason" label={t('What must be corrected')} multiline autoFocus validate={REQUIRED} />
        </FormDialog>
      )}
    </Stack>
  );
}
