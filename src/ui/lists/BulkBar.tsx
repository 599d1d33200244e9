import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  BooleanInput,
  DateInput,
  NullableBooleanInput,
  NumberInput,
  SelectInput,
  useListContext,
  type RaRecord,
} from 'react-admin';
import { useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import type { BulkField } from '@contract/schemas/lists';
import { countOf } from '@contract/words/nouns';
import { labelsOf } from '@contract/words/values';
import { dataProvider } from '../../dataProvider';
import { pathOf } from '../../dataProvider/paths';
import { ActionButton } from '../ActionButton';
import { choicesFrom, choicesOf } from '../format';
import { FormDialog } from '../forms/FormDialog';
import { REQUIRED, Text } from '../forms/inputs';
import { QUIET } from '../MoreActions';
import { useBulkFields } from './selecting';

type Choices = Record<string, string[]>;

function ValueInput({ field, offered }: { field: BulkField; offered?: string[] }): ReactElement {
  const props = { source: field.name, label: field.label, validate: REQUIRED };
  if (offered) return <SelectInput {...props} choices={choicesFrom(offered)} />;
  switch (field.type) {
    case 'choice':
      return <SelectInput {...props} choices={choicesOf(labelsOf(field.choices))} />;
    case 'boolean':
      return <NullableBooleanInput {...props} />;
    case 'number':
      return <NumberInput {...props} />;
    case 'date':
      return <DateInput {...props} />;
    case 'text':
      return <Text {...props} />;
  }
}

const canBeCleared = (field?: BulkField): boolean => field?.type === 'text' || field?.type === 'date';

/** An input that nobody touched is no answer, so emptying a field is a choice of its own. */
function NewValue({ fields, choices }: { fields: BulkField[]; choices: Choices }): ReactElement | null {
  const [picked, clears] = useWatch({ name: ['field', 'clears'] }) as [string, boolean];
  const field = fields.find(({ name }) => name === picked);
  if (!field) return null;
  return (
    <>
      {!(clears && canBeCleared(field)) && <ValueInput key={field.name} field={field} offered={choices[field.name]} />}
      {canBeCleared(field) && <BooleanInput source="clears" label={t('Clear it instead')} />}
    </>
  );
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

  // react-admin's `onSelectAll` selects into a state of its own when a list has no store key.
  async function selectAll(): Promise<void> {
    const { data } = await dataProvider.getList(resource, {
      sort,
      filter: { ...(filterValues as object), ...filter },
      pagination: { page: 1, perPage: LIMITS.listRows },
    });
    onSelect(data.map(({ id }: RaRecord) => id));
  }

  async function submit({
    field: name,
    clears,
    ...values
  }: { field: string } & Record<string, unknown>): Promise<void> {
    const field = fields.find((each) => each.name === name);
    const cleared = field?.type === 'text' ? '' : null;
    const changes = { [name]: clears && canBeCleared(field) ? cleared : values[name] };
    await dataProvider.call('POST /bulk', {
      body: { resource: pathOf(resource), ids: selectedIds as string[], changes },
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
        {t('{picked} selected', { picked })}
      </Typography>
      {total > perPage && total > selectedIds.length && total <= LIMITS.listRows && (
        <ActionButton label={t('Select all {total}', { total })} button={QUIET} action={selectAll} />
      )}
      <Button size="small" color="inherit" onClick={onClose}>
        {t('Cancel')}
      </Button>
      {actions ?? (
        <FormDialog
          label={t('Change selected')}
          button={{ size: 'small', variant: 'contained', disabled: selectedIds.length === 0 }}
          title={t('Change {picked}', { picked })}
          submitLabel={t('Apply')}
          initial={{ field: fields[0]?.name }}
          submit={submit}
          done={t('{picked} changed.', { picked })}
        >
          <SelectInput
            source="field"
            label={t('What to change')}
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
