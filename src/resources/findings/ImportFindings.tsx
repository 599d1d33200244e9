import { MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { ImportDialog } from '../../ui/import/ImportDialog';

export function ImportFindings({ projectId }: { projectId: string }): ReactElement {
  const [dateOrder, setDateOrder] = useState('ask');
  return (
    <ImportDialog
      label="Import past findings"
      button={{ size: 'small' }}
      title="Import past findings"
      text="Each row becomes a finding in a new, closed assessment, published at its own date with its reference and status. The customer can read it at once, and nobody is alerted. One that is already here is skipped."
      call="POST /projects/:id/findings/import"
      id={projectId}
      fields={dateOrder === 'ask' ? {} : { dateOrder }}
    >
      <TextField select label="Order of dates" value={dateOrder} onChange={({ target }) => setDateOrder(target.value)}>
        <MenuItem value="ask">Ask if a date could be read two ways</MenuItem>
        <MenuItem value="day-first">Day first: 03/02/2026 is February 3</MenuItem>
        <MenuItem value="month-first">Month first: 03/02/2026 is March 2</MenuItem>
      </TextField>
    </ImportDialog>
  );
}
