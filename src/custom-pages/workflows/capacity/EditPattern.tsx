import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Capacity, WorkPatternChanges } from '@contract/schemas/capacity';
import { dataProvider } from '../../../dataProvider';
import { useAll } from '../../../dataProvider/hooks';
import { HolidayRegionInput } from '../../../shared/HolidayRegionInput';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED } from '../../../ui/forms/inputs';

const WEEKDAYS = [t('Monday'), t('Tuesday'), t('Wednesday'), t('Thursday'), t('Friday'), t('Saturday'), t('Sunday')];
const PARTS = [
  { id: 1, name: t('Full') },
  { id: 0.5, name: t('Half') },
  { id: 0, name: t('Off') },
];

function PatternInputs(): ReactElement {
  const { data: services = [] } = useAll('services');
  return (
    <>
      <HolidayRegionInput source="region" helperText={t('Empty follows the firm’s.')} />
      <Box
        sx={{
          display: 'grid',
          columnGap: 1,
          rowGap: 2,
          py: 1,
          gridTemplateColumns: 'repeat(auto-fill, minmax(120px, 1fr))',
          '& .MuiFormControl-root': { minWidth: 0 },
        }}
      >
        {WEEKDAYS.map((day, index) => (
          <SelectInput
            key={day}
            source={`week.${index}`}
            label={day}
            choices={PARTS}
            validate={REQUIRED}
            helperText={false}
          />
        ))}
      </Box>
      <AutocompleteArrayInput
        source="skills"
        label={t('Skills')}
        choices={services}
        optionText="name"
        helperText={t('The services that they test. With none, all.')}
      />
    </>
  );
}

export function EditPattern({ person: { id, name, pattern } }: { person: Capacity['people'][number] }): ReactElement {
  return (
    <FormDialog<WorkPatternChanges>
      label={name}
      button={{
        variant: 'text',
        size: 'small',
        sx: { ml: -0.625, whiteSpace: 'normal', textAlign: 'left', justifyContent: 'start' },
      }}
      title={t('{name}’s working week', { name })}
      submitLabel={t('Save')}
      initial={pattern}
      submit={dataProvider.submitTo('POST /users/:id/workpattern', { id })}
      done={t('Saved.')}
    >
      <PatternInputs />
    </FormDialog>
  );
}
