import { MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Vendor } from '@contract/schemas/vendors';
import { useAll } from '../../dataProvider/hooks';
import { ImportDialog } from '../../ui/import/ImportDialog';
import { NewCustomer } from './CustomerForms';

/** One by one, or from a spreadsheet. */
export default function AddCustomers(): ReactElement {
  const partners = useAll<Vendor>('partners').data ?? [];
  const [chosen, setChosen] = useState<string>();
  const vendorId = chosen ?? (partners.find(({ isHouse }) => isHouse) ?? partners[0])?.id;
  return (
    <>
      <ImportDialog
        title="Import customers"
        text="Each row becomes a customer. One whose name or reference you already have is skipped, so a file can safely be imported again."
        path={vendorId && `vendors/${vendorId}/customers/import`}
      >
        {partners.length > 1 && (
          <TextField select label="Partner" value={vendorId} onChange={({ target }) => setChosen(target.value)}>
            {partners.map(({ id, name }) => (
              <MenuItem key={id} value={id}>
                {name}
              </MenuItem>
            ))}
          </TextField>
        )}
      </ImportDialog>
      <NewCustomer />
    </>
  );
}
