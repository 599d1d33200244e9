import { Checkbox, FormControlLabel, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useAll } from '../../dataProvider/hooks';
import { ImportDialog } from '../../ui/import/ImportDialog';
import { NewCustomer } from './CustomerForms';

/** One by one, or from a spreadsheet. */
export default function AddCustomers(): ReactElement {
  const partners = useAll('partners').data ?? [];
  const [chosen, setChosen] = useState<string>();
  const [updates, setUpdates] = useState(false);
  const vendorId = chosen ?? (partners.find(({ isHouse }) => isHouse) ?? partners[0])?.id;
  return (
    <>
      <ImportDialog
        title={t('Import customers')}
        text={t(
          'Each row becomes a customer, unless its partner already has one with that name or reference. To correct many, export the list, edit the file and import it here.',
        )}
        fields={{ existing: updates ? 'update' : 'skip' }}
        call="POST /vendors/:id/customers/import"
        id={vendorId}
      >
        {partners.length > 1 && (
          <TextField
            select
            label={t('Partner, for rows that name none')}
            value={vendorId}
            onChange={({ target }) => setChosen(target.value)}
          >
            {partners.map(({ id, name }) => (
              <MenuItem key={id} value={id}>
                {name}
              </MenuItem>
            ))}
          </TextField>
        )}
        <FormControlLabel
          label={t('Update the customers that I already have. An empty cell changes nothing.')}
          control={<Checkbox checked={updates} onChange={({ target }) => setUpdates(target.checked)} />}
        />
      </ImportDialog>
      <NewCustomer />
    </>
  );
}
