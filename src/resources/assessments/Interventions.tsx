import { Stack, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import type { Assessment } from '@contract/schemas/assessments';
import { api } from '../../dataProvider/http';
import { FormDialog, MAIN, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

// The moves that take an assessment off its usual path.

const move = (id: string, name: string) => (body: object) => api.post(`assessments/${id}/${name}`, body);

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
      submit={move(id, 'hold')}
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
      submit={move(id, 'resume')}
      done="The hold is lifted."
    />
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
          submit={move(id, 'cancel')}
          done="Assessment cancelled."
        >
          <Text source="reason" label="Reason" multiline helperText="The customer can read this." />
        </FormDialog>
      )}
      {can.includes('correct') && (
        <FormDialog
          label="Correct the report"
          button={SMALL}
          text="It goes back to the team and through proofreading again. The customer keeps the last report until the next is approved."
          submitLabel="Reopen"
          submit={move(id, 'correct')}
          done="The report is open for correction."
        >
          <Text source="reason" label="What must be corrected" multiline autoFocus validate={REQUIRED} />
        </FormDialog>
      )}
    </Stack>
  );
}
