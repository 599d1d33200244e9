import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, SelectInput } from 'react-admin';
import type { Capacity, WorkPatternChanges } from '@contract/schemas/capacity';
import { dataProvider } from '../../../dataProvider';
import { useAll } from '../../../dataProvider/hooks';
import { HolidayRegionInput } from '../../../shared/HolidayRegionInput';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED } from '../../../ui/forms/inputs';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const PARTS = [
  { id: 1, name: 'Full' },
  { id: 0.5, name: 'Half' },
  { id: 0, name: 'Off' },
];

function PatternInputs(): ReactElement {
  const { data: services = [] } = useAll('services');
  return (
    <>
      <HolidayRegionInput source="region" helperText="Empty follows the firm’s." />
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
        label="Skills"
        choices={services}
        optionText="name"
        helperText="The services that they test. With none, all."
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
      title={`${name}’s working week`}
      submitLabel="Save"
      initial={pattern}
      submit={dataProvider.submitTo('POST /users/:id/workpattern', { id })}
      done="Saved."
    >
      <PatternInputs />
    </FormDialog>
  );
}
