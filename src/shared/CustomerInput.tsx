import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { t } from '@contract/i18n';
import { REQUIRED } from '../ui/forms/inputs';

/** Chooses `customerId`. The server does the searching, so it works with any number of customers. */
export function CustomerInput(): ReactElement {
  return (
    <ReferenceInput source="customerId" reference="customers" sort={{ field: 'name', order: 'ASC' }}>
      <AutocompleteInput label={t('Customer')} validate={REQUIRED} />
    </ReferenceInput>
  );
}
