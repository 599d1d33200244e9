import SearchIcon from '@mui/icons-material/SearchOutlined';
import { InputAdornment, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import { focusFirstRow } from './moveByKey';

export function SearchBox(): ReactElement {
  const { filterValues, setFilters } = useListContext();
  const filters = filterValues as { q?: string };
  // The filter follows the typing after a pause. Outside the box, the filter leads.
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      type="search"
      placeholder={t('Search')}
      value={typed ?? filters.q ?? ''}
      onChange={({ target }) => {
        setTyped(target.value);
        setFilters({ ...filters, q: target.value }, undefined, true);
      }}
      onKeyDown={({ key }) => key === 'ArrowDown' && focusFirstRow()}
      onBlur={() => setTyped(undefined)}
      slotProps={{
        htmlInput: { 'aria-label': t('Search this list') },
        input: {
          startAdornment: (
            <InputAdornment position="start">
              <SearchIcon fontSize="small" />
            </InputAdornment>
          ),
        },
      }}
    />
  );
}
