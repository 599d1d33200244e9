import { Stack, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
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
      text="The testers are told at once, on screen and by mail. A manager of the testing firm lifts the hold."
      isDestructive
      submit={dataProvider.submitTo('POST /assessments/:id/hold', { id })}
      done="The testers have been told to stop."
    >
      <Text
        source="reason"
        label="Reason"
        multiline
        autoFocus
        validate={REQUIRED}
        helperText="Both the team and the customer read this."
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
      label="Resume"
      button={button}
      title="Lift the hold?"
      text={
        hold?.byCustomer
          ? `${hold.by.name} asked for this hold. Resume only once they have agreed.`
          : 'The testers are told that they may go on.'
      }
      submit={dataProvider.submitTo('POST /assessments/:id/resume', { id })}
      done="The hold is lifted."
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
    <ActionButton label="Offer this round again" button={SMALL} action={replace} done="It waits to be scheduled." />
  );
}

export function ManagerMoves({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  return (
    <Stack direction="row" useFlexGap spacing={1} sx={{ flexWrap: 'wrap' }}>
      {can.includes('hold') && <Hold assessment={assessment} label="Put on hold" button={SMALL} />}
      {can.includes('cancel') && (
        <FormDialog
          label="Cancel assessment"
          button={SMALL}
          title="Cancel this assessment?"
          text="Its engineers are freed and its test credentials are erased. This cannot be undone."
          submitLabel="Yes, cancel it"
          isDestructive
          submit={dataProvider.submitTo('POST /assessments/:id/cancel', { id })}
          done="Assessment cancelled."
        >
          <Text source="reason" label="Reason" multiline helperText="The customer can read this." />
          {!assessment.unbilled && !assessment.deliveredAt && (
            <BooleanInput
              source="forfeit"
              label="The customer gives up this paid round"
              helperText="Otherwise a new one waits to be scheduled or, if its subscription was cancelled, it is credited."
            />
          )}
        </FormDialog>
      )}
      {can.includes('replace') && <OfferAgain id={id} />}
      {can.includes('correct') && (
        <FormDialog
          label="Correct the report"
          button={SMALL}
          text="It goes back to the team and through proofreading again. The customer keeps the last report until the next is approved."
          submitLabel="Reopen"
          submit={dataProvider.submitTo('POST /assessments/:id/correct', { id })}
          done="The report is open for correction."
        >
          <Text source="reason" label="What must be corrected" multiline autoFocus validate={REQUIRED} />
        </FormDialog>
      )}
    </Stack>
  );
}
