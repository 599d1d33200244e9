import { MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { ImportDialog } from '../../ui/import/ImportDialog';

export function ImportFindings({ projectId }: { projectId: string }): ReactElement {
  const [dateOrder, setDateOrder] = useState('ask');
  return (
    <ImportDialog
      label={t('Import past findings')}
      button={{ size: 'small' }}
      title={t('Import past findings')}
      text={t(
        'Each row becomes a finding in a new, closed assessment, published at its own date with its reference and status. The customer can read it at once, and nobody is alerted. One that is already here is skipped.',
      )}
      call="POST /projects/:id/findings/import"
      id={projectId}
      fields={dateOrder === 'ask' ? {} : { dateOrder }}
    >
      <TextField
        select
        label={t('Order of dates')}
        value={dateOrder}
        onChange={({ target }) => setDateOrder(target.value)}
      >
        <MenuItem value="ask">{t('Ask if a date could be read two ways')}</MenuItem>
        <MenuItem value="day-first">{t('Day first: 03/02/2026 is February 3')}</MenuItem>
        <MenuItem value="month-first">{t('Month first: 03/02/2026 is March 2')}</MenuItem>
      </TextField>
    </ImportDialog>
  );
}
