import { Checkbox } from '@mui/material';
import type { ReactElement } from 'react';
import { useListContext, type RaRecord } from 'react-admin';
import { t } from '@contract/i18n';

// react-admin's own row checkboxes have no name for a screen reader.

export function SelectRow({ id, name }: { id: string; name: string }): ReactElement {
  const { selectedIds, onToggleItem } = useListContext();
  return (
    <Checkbox
      size="small"
      checked={selectedIds.includes(id)}
      onChange={() => onToggleItem(id)}
      onClick={(event) => event.stopPropagation()}
      slotProps={{ input: { 'aria-label': t('Select {name}', { name }) } }}
    />
  );
}

export function SelectPage(): ReactElement {
  const { data = [], selectedIds, onSelect } = useListContext<RaRecord<string>>();
  const shown = data.map(({ id }) => id);
  const others = selectedIds.filter((id) => !shown.includes(id));
  const isAll = shown.every((id) => selectedIds.includes(id));
  return (
    <Checkbox
      size="small"
      checked={isAll}
      onChange={() => onSelect(isAll ? others : [...others, ...shown])}
      slotProps={{ input: { 'aria-label': t('Select all on this page') } }}
    />
  );
}
