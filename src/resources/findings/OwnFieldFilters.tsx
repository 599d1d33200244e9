import { Autocomplete, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { isMarkdown } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import type { FindingField } from '@contract/schemas/finding-fields';
import { useFindingFields } from '../../shared/finding-fields';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';

const YES_AND_NO = [
  { value: 'true', label: t('Yes') },
  { value: 'false', label: t('No') },
];

function usePairs(): [string[], (pairs: string[]) => void] {
  const { filterValues, setFilters } = useListContext();
  const filters = filterValues as { custom?: string | string[] };
  return [[filters.custom ?? []].flat(), (custom) => setFilters({ ...filters, custom })];
}

function TypedFilter({ field: { key, label, type } }: { field: FindingField }): ReactElement {
  const [pairs, setPairs] = usePairs();
  const prefix = `${key}:`;
  return (
    <Autocomplete
      multiple
      freeSolo
      autoSelect
      options={[]}
      value={pairs.filter((pair) => pair.startsWith(prefix)).map((pair) => pair.slice(prefix.length))}
      onChange={(_event, values) =>
        setPairs([...pairs.filter((pair) => !pair.startsWith(prefix)), ...values.map((value) => prefix + value.trim())])
      }
      renderInput={(input) => (
        <TextField {...input} label={label} placeholder={type === 'date' ? '2026-03-31' : t('Type, then Enter')} />
      )}
    />
  );
}

/** A firm may have many fields, so each one's filter shows only once it is asked for. */
export function OwnFieldFilters(): ReactElement {
  const fields = (useFindingFields() ?? []).filter((field) => !field.builtIn && !isMarkdown(field));
  const [pairs] = usePairs();
  const [opened, setOpened] = useState<string[]>([]);
  const shown = fields.filter(({ key }) => opened.includes(key) || pairs.some((pair) => pair.startsWith(`${key}:`)));
  return (
    <>
      {shown.map((field) => {
        const { key, label } = field;
        const choices = (field.type === 'boolean' ? YES_AND_NO : field.choices).map((each) => ({
          id: `${key}:${each.value}`,
          name: each.label,
        }));
        return choices.length > 0 ? (
          <ChoiceFilter key={key} source="custom" {...{ label, choices }} />
        ) : (
          <TypedFilter key={key} field={field} />
        );
      })}
      {shown.length < fields.length && (
        <TextField
          select
          label={t('Another field')}
          value=""
          onChange={({ target }) => setOpened([...opened, target.value])}
        >
          {fields
            .filter((field) => !shown.includes(field))
            .map(({ key, label }) => (
              <MenuItem key={key} value={key}>
                {label}
              </MenuItem>
            ))}
        </TextField>
      )}
    </>
  );
}
