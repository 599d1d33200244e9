import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  BooleanInput,
  DateInput,
  NumberInput,
  SelectInput,
  useDataProvider,
  useListContext,
  type RaRecord,
} from 'react-admin';
import { useWatch } from 'react-hook-form';
import { LIMITS } from '@contract/limits';
import type { BulkField } from '@contract/schemas/lists';
import { countOf, labelsOf } from '@contract/text';
import { pathOf } from '../../dataProvider';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../ActionButton';
import { choicesFrom, choicesOf } from '../format';
import { FormDialog } from '../forms/FormDialog';
import { REQUIRED, Text } from '../forms/inputs';
import { QUIET } from '../MoreActions';
import { useBulkFields } from './selecting';

type Choices = Record<string, string[]>;

function NewValue({ fields, choices }: { fields: BulkField[]; choices: Choices }): ReactElement | null {
  const picked: unknown = useWatch({ name: 'field' });
  const field = fields.find(({ name }) => name === picked);
  if (!field) return null;
  const props = { source: field.name, label: field.label };
  const offered = choices[field.name];
  if (offered)
    return (
      <SelectInput
        key={field.name}
        {...props}
        choices={choicesFrom(offered)}
        defaultValue=""
        parse={(value: string) => value}
        helperText="Leave it empty to clear it"
      />
    );
  switch (field.type) {
    case 'choice':
      return (
        <SelectInput key={field.name} {...props} choices={choicesOf(labelsOf(field.choices))} validate={REQUIRED} />
      );
    case 'boolean':
      return <BooleanInput key={field.name} {...props} />;
    case 'number':
      return <NumberInput key={field.name} {...props} validate={REQUIRED} />;
    case 'date':
      return <DateInput key={field.name} {...props} helperText="Leave it empty to clear it" />;
    case 'text':
      return <Text key={field.name} {...props} defaultValue="" helperText="Leave it empty to clear it" />;
  }
}

/** Above a list whose rows are being picked: sets one field on all of them, or offers the list's own actions. */
export default function BulkBar({
  noun,
  choices = {},
  onClose,
  actions,
}: {
  noun: string;
  choices?: Choices;
  onClose: () => void;
  actions?: ReactElement;
}): ReactElement {
  const { resource, selectedIds, total = 0, perPage, onSelect, sort, filter, filterValues } = useListContext();
  const fields = useBulkFields();
  const picked = countOf(selectedIds.length, noun);
  const dataProvider = useDataProvider();

  // react-admin's `onSelectAll` selects into a state of its own when a list has no store key.
  async function selectAll(): Promise<void> {
    const { data } = await dataProvider.getList(resource, {
      sort,
      filter: { ...(filterValues as object), ...filter },
      pagination: { page: 1, perPage: LIMITS.listRows },
    });
    onSelect(data.map(({ id }: RaRecord) => id));
  }

  async function submit({ field, ...values }: { field: string } & Record<string, unknown>): Promise<void> {
    await api.post('bulk', {
      resource: pathOf(resource),
      ids: selectedIds,
      changes: { [field]: values[field] ?? null },
    });
    onClose();
  }

  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        gap: 1,
        px: 2,
        py: 1,
        position: 'sticky',
        top: 56,
        zIndex: 3,
        bgcolor: 'background.paper',
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <Typography role="status" sx={{ mr: 'auto' }}>
        {picked} selected
      </Typography>
      {total > perPage && total > selectedIds.length && total <= LIMITS.listRows && (
        <ActionButton label={`Select all ${total}`} button={QUIET} action={selectAll} />
      )}
      <Button size="small" color="inherit" onClick={onClose}>
        Cancel
      </Button>
      {actions ?? (
        <FormDialog
          label="Change selected"
          button={{ size: 'small', variant: 'contained', disabled: selectedIds.length === 0 }}
          title={`Change ${picked}`}
          submitLabel="Apply"
          initial={{ field: fields[0]?.name }}
          submit={submit}
          done={`${picked} changed.`}
        >
          <SelectInput
            source="field"
            label="What to change"
            choices={fields}
            optionValue="name"
            optionText="label"
            validate={REQUIRED}
          />
          <NewValue fields={fields} choices={choices} />
        </FormDialog>
      )}
    </Box>
  );
}
