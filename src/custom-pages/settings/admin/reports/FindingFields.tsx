import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { ArrayInput, BooleanInput, SelectInput, SimpleFormIterator } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { FIXED_FIELDS } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import type { FindingField } from '@contract/schemas/finding-fields';
import { folded } from '@contract/text';
import { dataProvider } from '../../../../dataProvider';
import { useAll, useCreateRecord } from '../../../../dataProvider/hooks';
import { choicesOf } from '../../../../ui/format';
import { FormDialog, MAIN } from '../../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../../ui/forms/inputs';
import { useSave } from '../../../../ui/forms/useSave';
import { Identity } from '../../../../ui/Identity';
import { SortableList } from '../../../../ui/lists/SortableList';
import { QUIET } from '../../../../ui/Rows';
import { Section } from '../../../../ui/Section';
import { RowsSkeleton } from '../../../../ui/Skeletons';

const TYPE_LABELS: Record<FindingField['type'], string> = {
  text: t('A line of text'),
  markdown: t('Formatted text'),
  number: t('Number'),
  date: t('Date'),
  boolean: t('Yes or no'),
  choice: t('One choice'),
  choices: t('Several choices'),
};

const hasChoices = (type?: string): boolean => type === 'choice' || type === 'choices';

/** “Root cause” gives `rootCause`. */
const keyFrom = (label = ''): string =>
  folded(label)
    .replace(/^[^a-z]+/, '')
    .replace(/[^a-z0-9]+([a-z0-9]?)/g, (_gap, next: string) => next.toUpperCase())
    .slice(0, 40);

/** A choice keeps its value when it is renamed. */
const withValues = <Values extends Partial<FindingField>>({ choices, ...values }: Values): Partial<FindingField> => ({
  ...values,
  choices: hasChoices(values.type) ? (choices ?? []).map(({ value, label }) => ({ value: value || label, label })) : [],
});

function FieldInputs({ field }: { field?: FindingField }): ReactElement {
  const { type, label } = useWatch() as Partial<FindingField>;
  return (
    <>
      <Text source="label" label={t('Name')} validate={REQUIRED} />
      {!field && (
        <InputRow>
          <SelectInput
            source="type"
            label={t('Type')}
            choices={choicesOf(TYPE_LABELS)}
            validate={REQUIRED}
            sx={{ mt: 0 }}
          />
          <Text
            source="key"
            label={t('Key')}
            placeholder={keyFrom(label)}
            helperText={t('For the API and Word templates. Empty, it follows the name.')}
          />
        </InputRow>
      )}
      {hasChoices(type) && !field?.builtIn && (
        <ArrayInput
          resource="findingfields"
          source="choices"
          label={t('Choices')}
          helperText={type === 'choices' && t('With none, writers type their own words, as for tags.')}
        >
          <SimpleFormIterator
            inline
            disableClear
            sx={{
              '& .RaSimpleFormIterator-action': { visibility: 'visible' },
              '& .RaSimpleFormIterator-line': { display: 'flex', alignItems: 'center', border: 0, pt: 1 },
            }}
          >
            <Text source="label" label={t('Choice')} validate={REQUIRED} helperText={false} />
          </SimpleFormIterator>
        </ArrayInput>
      )}
      <Text source="help" label={t('Hint for writers')} />
      {!FIXED_FIELDS.includes(field?.key ?? '') && (
        <BooleanInput
          source="required"
          label={t('Required')}
          helperText={t('A finding without it cannot be marked ready or submitted.')}
        />
      )}
      {!field?.builtIn && (
        <BooleanInput
          source="internal"
          label={t('Internal')}
          helperText={t('Only your staff see it. It is in no report, ticket or customer’s page.')}
        />
      )}
      {field && !field.builtIn && (
        <BooleanInput
          source="retired"
          label={t('Retired')}
          helperText={t('Writers are no longer offered it. The values that it has stay.')}
        />
      )}
    </>
  );
}

function FieldRow({ field }: { field: FindingField }): ReactElement {
  const { id, key, label, type, builtIn, required, internal, retired, can } = field;
  const save = useSave<FindingField>('findingfields');
  return (
    <>
      <Identity
        name={label}
        details={[
          builtIn ? t('Built in') : TYPE_LABELS[type],
          key,
          required && t('Required'),
          internal && t('Internal'),
          retired && t('Retired'),
        ]}
      />
      <Box sx={{ display: 'flex' }}>
        {can.includes('delete') && (
          <FormDialog
            label={t('Delete')}
            button={QUIET}
            title={t('Delete “{label}”?', { label })}
            text={t('Only a field without values can be deleted.')}
            isDestructive
            isFinal
            submit={() => dataProvider.call('DELETE /findingfields/:id', { id })}
            done={t('Field deleted.')}
          />
        )}
        <FormDialog<FindingField>
          label={t('Edit')}
          button={{ ...QUIET, 'aria-label': t('Edit {label}', { label }) }}
          title={t('Edit “{label}”', { label })}
          submitLabel={t('Save')}
          initial={field}
          submit={(values, base) => save(withValues(values), base)}
          done={t('Field saved.')}
        >
          <FieldInputs field={field} />
        </FormDialog>
      </Box>
    </>
  );
}

export default function FindingFields(): ReactElement {
  const fields = useAll('findingfields').data;
  const create = useCreateRecord('findingfields');
  const add = (
    <FormDialog<FindingField>
      label={t('New field')}
      button={MAIN}
      submitLabel={t('Add field')}
      initial={{ type: 'text' }}
      submit={(values) => create({ ...withValues(values), key: values.key || keyFrom(values.label) })}
      draft="new-finding-field"
      done={t('Field added.')}
    >
      <FieldInputs />
    </FormDialog>
  );
  return (
    <Section title={t('Finding fields')} actions={add} flush>
      <Typography color="textSecondary" sx={{ p: 2, pb: 1 }}>
        {t('Under its title, a finding shows its short fields and then its texts, each in this order.')}
      </Typography>
      {fields ? (
        <SortableList
          items={fields.filter(({ key }) => key !== 'title')}
          nameOf={({ label }) => label}
          save={(items) => dataProvider.call('POST /findingfields/order', { body: { items } })}
        >
          {(field) => <FieldRow field={field} />}
        </SortableList>
      ) : (
        <RowsSkeleton />
      )}
    </Section>
  );
}
