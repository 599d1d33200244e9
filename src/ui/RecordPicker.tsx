import { Autocomplete, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useGetList, useGetMany } from 'react-admin';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import type { Reference } from '@contract/schemas/common';

type Option = Reference & { customer?: Reference };

interface RecordPickerProps {
  resource: string;
  label: string;
  value: string | undefined;
  onChange: (id: string | undefined) => void;
}

const labelOf = ({ name, customer }: Option): string => (customer ? `${name}, ${customer.name}` : name);

/** Picks one record outside a form. The server does the searching, so the list may be of any length. */
export function RecordPicker({ resource, label, value, onChange }: RecordPickerProps): ReactElement {
  const [q, setQ] = useState<string>();
  const { data: options = [], isFetching } = useGetList<Option>(
    resource,
    { filter: { q }, sort: { field: 'name', order: 'ASC' }, pagination: { page: 1, perPage: DEFAULT_PAGE_SIZE } },
    { enabled: q !== undefined },
  );
  const chosen = useGetMany<Option>(resource, { ids: [value ?? ''] }, { enabled: Boolean(value) }).data;
  return (
    <Autocomplete
      options={options}
      loading={isFetching}
      value={chosen?.find(({ id }) => id === value) ?? null}
      filterOptions={(found) => found}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      getOptionKey={({ id }) => id}
      getOptionLabel={labelOf}
      onOpen={() => setQ((typed) => typed ?? '')}
      onInputChange={(_event, typed, reason) => q !== undefined && setQ(reason === 'input' ? typed : '')}
      onChange={(_event, option) => onChange(option?.id)}
      renderInput={(params) => <TextField {...params} label={label} />}
    />
  );
}
