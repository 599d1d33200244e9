import type { ButtonProps } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import type { WriteUp } from '@contract/calls/notebook';
import { t } from '@contract/i18n';
import type { ChecklistStep } from '@contract/schemas/checklists';
import { SEVERITY_LABELS } from '@contract/severity';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

export const stepName = ({ code, text }: ChecklistStep): string => `${code} ${text}`.trim();

function Inputs({ assessmentId }: { assessmentId: string }): ReactElement {
  const { setValue } = useFormContext<WriteUp>();
  const [stepId, templateId] = useWatch<WriteUp, ['stepId', 'templateId']>({ name: ['stepId', 'templateId'] });
  const steps = useAll(`assessments/${assessmentId}/steps`).data ?? [];
  const code = steps.find(({ id }) => id === stepId)?.code;
  const fitting = useAll('findingtemplates', { stepCodes: code }, { enabled: Boolean(code) }).data;
  const firstId = code
    ? fitting?.toSorted(
        (a, b) => a.stepCodes.indexOf(code) - b.stepCodes.indexOf(code) || a.stepCodes.length - b.stepCodes.length,
      )[0]?.id
    : undefined;
  useEffect(() => setValue('templateId', firstId ?? null), [firstId, setValue]);
  return (
    <>
      <AutocompleteInput
        source="stepId"
        label={t('The step that failed')}
        choices={steps.map((step) => ({ id: step.id, name: stepName(step) }))}
      />
      <ReferenceInput source="templateId" reference="findingtemplates" sort={{ field: 'title', order: 'ASC' }}>
        <AutocompleteInput
          label={t('Template')}
          optionText="title"
          helperText={
            code && fitting && fitting.length > 1
              ? t('For this step: {fitting}.', { fitting: fitting.map(({ title }) => title).join('; ') })
              : undefined
          }
        />
      </ReferenceInput>
      {!templateId && <Text source="title" label={t('Title')} validate={REQUIRED} />}
      {!templateId && (
        <SelectInput source="severity" label={t('Severity')} choices={choicesOf(SEVERITY_LABELS)} validate={REQUIRED} />
      )}
    </>
  );
}

interface WriteUpDialogProps {
  assessmentId: string;
  label: string;
  text?: string;
  button?: ButtonProps;
  initial: WriteUp;
  /** What a note adds. */
  carried?: () => Promise<WriteUp>;
}

/** Starts a finding, and opens it on the writing desk. */
export function WriteUpDialog({ assessmentId: id, carried, ...dialog }: WriteUpDialogProps): ReactElement {
  const navigate = useNavigate();
  async function submit(values: WriteUp): Promise<void> {
    const body = { ...values, ...(await carried?.()) };
    const { finding } = await dataProvider.call('POST /assessments/:id/findings/writeup', { id, body });
    await navigate(`/app/ai/editor/findings/${finding.id}`);
  }
  return (
    <FormDialog<WriteUp> {...dialog} title={t('Write up a finding')} submitLabel={t('Start writing')} submit={submit}>
      <Inputs assessmentId={id} />
    </FormDialog>
  );
}
