import DownIcon from '@mui/icons-material/ArrowDownwardOutlined';
import UpIcon from '@mui/icons-material/ArrowUpwardOutlined';
import { Box, Button, Checkbox, FormControlLabel, IconButton, Popover } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { OfferedColumn } from './useColumns';

interface ColumnChooserProps {
  anchor: HTMLElement;
  offered: OfferedColumn[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
  onClose: () => void;
}

export default function ColumnChooser({
  anchor,
  offered,
  chosen,
  onChange,
  onClose,
}: ColumnChooserProps): ReactElement {
  const shown = chosen.flatMap((key) => offered.find((each) => each.key === key) ?? []);
  const keys = shown.map(({ key }) => key);
  const move = (key: string, place: number): void =>
    onChange(keys.filter((each) => each !== key).toSpliced(Math.max(0, place), 0, key));
  return (
    <Popover
      open
      anchorEl={anchor}
      onClose={onClose}
      anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
      transformOrigin={{ vertical: 'top', horizontal: 'right' }}
      slotProps={{ paper: { role: 'dialog', 'aria-label': t('Columns'), sx: { p: 1, pl: 2, width: 300 } } }}
    >
      {[...shown, ...offered.filter(({ key }) => !keys.includes(key))].map(({ key, label }, place) => (
        <Box key={key} sx={{ display: 'flex', alignItems: 'center' }}>
          <FormControlLabel
            label={label}
            sx={{ flex: 1 }}
            control={
              <Checkbox
                size="small"
                checked={keys.includes(key)}
                disabled={keys.length === 1 && keys.includes(key)}
                onChange={(_event, isOn) => onChange(isOn ? [...keys, key] : keys.filter((each) => each !== key))}
              />
            }
          />
          {keys.includes(key) && (
            <>
              <IconButton
                size="small"
                aria-label={t('Show {label} earlier', { label })}
                onClick={() => move(key, place - 1)}
              >
                <UpIcon sx={{ fontSize: 16 }} />
              </IconButton>
              <IconButton
                size="small"
                aria-label={t('Show {label} later', { label })}
                onClick={() => move(key, place + 1)}
              >
                <DownIcon sx={{ fontSize: 16 }} />
              </IconButton>
            </>
          )}
        </Box>
      ))}
      <Button size="small" onClick={() => onChange([])}>
        {t('Back to the usual columns')}
      </Button>
    </Popover>
  );
}
