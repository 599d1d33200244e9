import { Box, Checkbox, FormControlLabel, Link, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { memo, type ReactElement } from 'react';
import {
  ArrayInput,
  AutocompleteArrayInput,
  AutocompleteInput,
  RadioButtonGroupInput,
  SelectInput,
  SimpleFormIterator,
  useGetOne,
} from 'react-admin';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { STEP_STATE_LABELS, type ChecklistStep, type StepChanges, type StepState } from '@contract/schemas/checklists';
import type { Project } from '@contract/schemas/projects';
import { inSentence } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useAction } from '../../ui/ActionButton';
import { choicesOf, dayOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { QUIET, Row } from '../../ui/Rows';
import { statusChipOf } from '../../ui/StatusChip';
import { stepName, WriteUpDialog } from './WriteUp';

const State = statusChipOf(STEP_STATE_LABELS, { done: 'success', passed: 'success', failed: 'error' });
const VERDICTS = [
  ['passed', t('Passed'), 'success'],
  ['failed', t('Failed'), 'error'],
  ['not-applicable', 'N/A', 'standard'],
] as const;

/** The form's names cannot hold the dots of an address, so each result is a row of a list. */
type Details = Omit<StepChanges, 'results'> & { results: { address: string; state: StepState | null }[] };

function DetailInputs({ step, projectId }: { step: ChecklistStep; projectId: string }): ReactElement {
  const team = useGetOne<Project>('projects', { id: projectId }).data?.team ?? [];
  const findings = useAll('findings', { assessmentId: step.assessmentId }).data ?? [];
  return (
    <>
      <RadioButtonGroupInput source="state" label={t('Result')} choices={choicesOf(STEP_STATE_LABELS)} />
      <ResultsInput projectId={projectId} />
      <SelectInput
        source="ownerId"
        label={t('Owner')}
        choices={team.filter(({ id, hasLeft }) => !hasLeft || id === step.ownerId)}
      />
      <AutocompleteArrayInput
        source="findingIds"
        label={t('Findings')}
        choices={findings.map(({ id, reference, title }) => ({ id, name: `${reference} ${title}` }))}
      />
      <Text source="note" label={t('Note')} multiline helperText={t('Only the project’s team reads this.')} />
    </>
  );
}

function ResultsInput({ projectId }: { projectId: string }): ReactElement {
  const assets = useAll('assets', { projectId }).data ?? [];
  return (
    <ArrayInput
      source="results"
      label={t('Results for single assets')}
      helperText={t('With these, the worst of them is the step’s result.')}
    >
      <SimpleFormIterator inline disableReordering disableClear sx={{ pt: 1.5 }}>
        <AutocompleteInput
          source="address"
          label={t('Asset')}
          choices={assets}
          optionText="address"
          optionValue="address"

          validate={REQUIRED}
          sx={{ minWidth: 220 }}
        />
        <SelectInput source="state" label={t('Result')} choices={choicesOf(STEP_STATE_LABELS)} validate={REQUIRED} />
      </SimpleFormIterator>
    </ArrayInput>
  );
}

function Words({ step }: { step: ChecklistStep }): ReactElement {
  const { code, text, guidance, note, owner, settledBy, settledAt, results = {}, findings = [] } = step;
  const perAsset = Object.entries(results).map(
    ([address, state]) => `${address}: ${inSentence(STEP_STATE_LABELS[state])}`,
  );
  const quiet = { variant: 'caption', component: 'span', color: 'textSecondary', sx: { display: 'block' } } as const;
  return (
    <span>
      <Typography component="span">
        {code && (
          <Box component="span" sx={{ fontWeight: 600, mr: 1, whiteSpace: 'nowrap' }}>
            {code}
          </Box>
        )}{' '}
        {text}
      </Typography>
      {guidance && (
        <Typography {...quiet} variant="body2" sx={{ display: 'block', whiteSpace: 'pre-line' }}>
          {guidance}
        </Typography>
      )}
      <Typography {...quiet}>
        {[...perAsset, note, owner && t('Owner: {owner}', { owner: owner.name }), settledBy?.name, dayOf(settledAt)]
          .filter(Boolean)
          .join(' · ')}
      </Typography>
      {findings.map(({ id, reference, name }) => (
        <Link
          key={id}
          component={RouterLink}
          to={`/app/findings/${id}`}
          variant="body2"
          sx={{ display: 'block', py: 0.25 }}
        >
          {reference} {name}
        </Link>
      ))}
    </span>
  );
}

export const Step = memo(function Step({ step, projectId }: { step: ChecklistStep; projectId: string }): ReactElement {
  const { id, assessmentId, code, state, note, ownerId, results = {}, findings = [] } = step;
  const { isRunning, run } = useAction();
  if (!step.can.includes('tick'))
    return (
      <Row actions={<State state={state} />}>
        <Words step={step} />
      </Row>
    );
  const tick = (body: StepChanges): Promise<unknown> => dataProvider.call('POST /steps/:id/tick', { id, body });
  const set = (next: StepState): unknown => isRunning || run(() => tick({ state: next }));
  const save = ({ results: rows, ...changes }: Details): Promise<unknown> =>
    tick({ ...changes, results: Object.fromEntries(rows.map((row) => [row.address, row.state ?? 'open'])) });
  const hasResults = Object.keys(results).length > 0;
  return (
    <Row
      actions={
        <>
          {state === 'failed' && findings.length === 0 && (
            <WriteUpDialog label={t('Write up')} button={QUIET} assessmentId={assessmentId} initial={{ stepId: id }} />
          )}
          {(code ? hasResults || state === 'done' : state !== 'open' && state !== 'done') && <State state={state} />}
          {code && !hasResults && (
            <ToggleButtonGroup
              exclusive
              size="small"
              aria-label={t('Result of {step}', { step: stepName(step) })}
              value={state}
              onChange={(_event, next: StepState | null) => set(next ?? 'open')}
            >
              {VERDICTS.map(([value, label, color]) => (
                <ToggleButton key={value} {...{ value, color }} sx={{ py: 0.25, px: 1, textTransform: 'none' }}>
                  {label}
                </ToggleButton>
              ))}
            </ToggleButtonGroup>
          )}
          <FormDialog<Details>
            label={t('Details')}
            button={QUIET}
            title={stepName(step)}
            submitLabel={t('Save')}
            initial={{
              ...{ state, note, ownerId, findingIds: findings.map((each) => each.id) },
              results: Object.entries(results).map(([address, each]) => ({ address, state: each })),
            }}
            submit={save}
          >
            <DetailInputs {...{ step, projectId }} />
          </FormDialog>
        </>
      }
    >
      {code ? (
        <Words step={step} />
      ) : (
        <FormControlLabel
          label={<Words step={step} />}
          control={<Checkbox checked={state !== 'open'} onChange={() => set(state === 'open' ? 'done' : 'open')} />}
        />
      )}
    </Row>
  );
});
