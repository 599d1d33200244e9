import { Box, Checkbox, FormControlLabel, LinearProgress, Typography } from '@mui/material';
import { Fragment, type ReactElement } from 'react';
import { RadioButtonGroupInput } from 'react-admin';
import type { Assessment } from '@contract/schemas/assessments';
import type { ChecklistShare, ChecklistStep } from '@contract/schemas/checklists';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { useAction } from '../../ui/ActionButton';
import { choicesOf, dayOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { statusChipOf } from '../../ui/StatusChip';

const STATE_LABELS = { open: 'To do', done: 'Done', 'not-applicable': 'Not applicable' };
const StepState = statusChipOf(STATE_LABELS, { done: 'success' });

export function Progress({ share: { done, total } }: { share: ChecklistShare }): ReactElement | null {
  if (total === 0) return null;
  return (
    <Box component="span" sx={{ display: 'inline-flex', alignItems: 'center', gap: 1, whiteSpace: 'nowrap' }}>
      <LinearProgress
        aria-hidden
        role="presentation"
        variant="determinate"
        value={(100 * done) / total}
        sx={{ width: 64, height: 6, borderRadius: 1 }}
      />
      {done} of {total} steps
    </Box>
  );
}

function Step({ step }: { step: ChecklistStep }): ReactElement {
  const { id, text, state, note, settledBy, settledAt } = step;
  const { isRunning, run } = useAction();
  const tick = (body: object): Promise<unknown> => api.post(`steps/${id}/tick`, body);
  const words = (
    <>
      <Typography component="span">{text}</Typography>
      <Typography variant="caption" component="span" color="textSecondary" sx={{ display: 'block' }}>
        {[note, settledBy?.name, dayOf(settledAt)].filter(Boolean).join(' · ')}
      </Typography>
    </>
  );
  if (!step.can.includes('tick'))
    return (
      <Row actions={<StepState state={state} />}>
        <div>{words}</div>
      </Row>
    );
  const toggle = (): unknown => isRunning || run(() => tick({ state: state === 'open' ? 'done' : 'open' }));
  return (
    <Row
      actions={
        <>
          {state === 'not-applicable' && <StepState state={state} />}
          <FormDialog
            label="Note"
            button={QUIET}
            title={text}
            submitLabel="Save"
            initial={{ state, note }}
            submit={tick}
          >
            <RadioButtonGroupInput source="state" label="State" choices={choicesOf(STATE_LABELS)} />
            <Text source="note" label="Note" multiline helperText="The customer can read this." />
          </FormDialog>
        </>
      }
    >
      <FormControlLabel label={words} control={<Checkbox checked={state !== 'open'} onChange={toggle} />} />
    </Row>
  );
}

export function Checklist({ assessment: { id, can, checklist } }: { assessment: Assessment }): ReactElement {
  const path = `assessments/${id}/steps`;
  return (
    <Section
      title="Checklist"
      flush
      actions={
        <>
          <Progress share={checklist} />
          {can.includes('tick') && (
            <FormDialog label="Add a step" submit={(body) => api.post(path, body)} done="Step added.">
              <Text source="text" label="What is to be tested" autoFocus validate={REQUIRED} />
            </FormDialog>
          )}
        </>
      }
    >
      <Rows
        list={useAll<ChecklistStep>(path)}
        empty={{
          title: 'No steps yet',
          text: 'The steps come from the service’s methodology. The team can add its own once testing has started.',
        }}
      >
        {(steps) =>
          steps.map((step, index) => (
            <Fragment key={step.id}>
              {step.section !== steps[index - 1]?.section && (
                <Typography variant="h3" sx={{ px: 2, py: 1, bgcolor: 'background.default' }}>
                  {step.section || 'Added by the team'}
                </Typography>
              )}
              <Step step={step} />
            </Fragment>
          ))
        }
      </Rows>
    </Section>
  );
}
