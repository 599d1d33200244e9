import type { ReactElement } from 'react';
import { AutocompleteArrayInput, AutocompleteInput, ReferenceInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { DEFAULT_PROJECT_TYPE } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Project } from '@contract/schemas/projects';
import { useAll, useCreateRecord } from '../../dataProvider/hooks';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

function ProjectInputs(): ReactElement {
  const services = useAll('services').data?.filter(({ active }) => active) ?? [];
  return (
    <>
      <ReferenceInput
        source="customerId"
        reference="customers"
        filter={{ status: ['prospect', 'live'] }}
        sort={{ field: 'name', order: 'ASC' }}
      >
        <AutocompleteInput label={t('Customer')} validate={REQUIRED} />
      </ReferenceInput>
      <Text source="name" label={t('Name')} validate={REQUIRED} />
      <AutocompleteArrayInput
        source="serviceIds"
        label={t('Services')}
        choices={services}
        optionText="name"
        helperText={t('Their methodologies become the checklist.')}
      />
      <Text source="type" label={t('Type')} validate={REQUIRED} />
    </>
  );
}

export function NewProject(): ReactElement {
  const navigate = useNavigate();
  const create = useCreateRecord('projects');
  async function submit({
    customerId,
    ...body
  }: {
    customerId: string;
    name: string;
    type: string;
    serviceIds: string[];
  }): Promise<void> {
    const project = await create(body, `customers/${customerId}`);
    await navigate(`/app/projects/${project.id}?tab=scope`);
  }
  return (
    <FormDialog
      label={t('New project')}
      button={MAIN}
      text={t('For work without a quote. It starts with one unbilled assessment.')}
      submitLabel={t('Create project')}
      initial={{ type: DEFAULT_PROJECT_TYPE, serviceIds: [] }}
      submit={submit}
      done={t('Project created.')}
    >
      <ProjectInputs />
    </FormDialog>
  );
}

export function NewAssessment({ project: { id, name, assessmentCount } }: { project: Project }): ReactElement {
  const create = useCreateRecord('assessments');
  return (
    <FormDialog
      label={t('Add an assessment')}
      text={t('No subscription pays for it. For a billed round, quote a change instead.')}
      submitLabel={t('Add')}
      initial={{ name: t('{name}, round {assessmentCount}', { name, assessmentCount: assessmentCount + 1 }) }}
      submit={(values) => create(values, `projects/${id}`)}
      done={t('Assessment added.')}
    >
      <Text source="name" label={t('Name')} autoFocus validate={REQUIRED} />
    </FormDialog>
  );
}
