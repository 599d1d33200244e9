import { Box, MenuItem, TextField, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { ImportReport } from '@contract/schemas/lists';
import { listOf } from '@contract/text';

interface ColumnMatcherProps {
  report: Pick<ImportReport, 'fields' | 'columns' | 'mapping'>;
  disabled: boolean;
  onChange: (mapping: ImportReport['mapping']) => void;
}

/** For each field, the column of the file that holds it. */
export function ColumnMatcher({
  report: { fields, columns, mapping },
  disabled,
  onChange,
}: ColumnMatcherProps): ReactElement {
  function match(name: string, column: string): void {
    const others = Object.entries(mapping).filter(([field]) => field !== name);
    onChange(Object.fromEntries(column === '' ? others : [...others, [name, Number(column)]]));
  }
  const nameOf = (index: number): string => columns[index]?.header || t('Column {index}', { index: index + 1 });
  const unused = columns.flatMap(({ sample }, index) =>
    sample && !Object.values(mapping).includes(index) ? nameOf(index) : [],
  );
  return (
    <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(180px, 1fr))' }}>
      {fields.map(({ name, label, required }) => (
        <TextField
          key={name}
          select
          {...{ label, required, disabled }}
          value={String(mapping[name] ?? '')}
          onChange={({ target }) => match(name, target.value)}
          helperText={columns[mapping[name] ?? -1]?.sample}
          slotProps={{
            select: { displayEmpty: true },
            inputLabel: { shrink: true },
            formHelperText: { sx: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } },
          }}
        >
          <MenuItem value="">{t('Not in the file')}</MenuItem>
          {columns.map((_column, index) => (
            <MenuItem key={index} value={String(index)}>
              {nameOf(index)}
            </MenuItem>
          ))}
        </TextField>
      ))}
      {unused.length > 0 && (
        <Typography color="textSecondary" sx={{ gridColumn: '1 / -1', overflowWrap: 'anywhere' }}>
          {t('Not imported: {unused}.', { unused: listOf(unused) })}
        </Typography>
      )}
    </Box>
  );
}
