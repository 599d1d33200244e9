import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { Link } from 'react-router-dom';
import type { Customer } from '@contract/schemas/customers';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { EditCustomer } from './CustomerForms';

const change =
  ({ id }: Customer, changes: Partial<Customer>) =>
  (): Promise<unknown> =>
    api.post(`customers/${id}`, changes);

export function CustomerActions({ customer }: { customer: Customer }): ReactElement {
  const { id, can, subscriptionCount } = customer;
  return (
    <>
      {can.includes('edit') && <EditCustomer customer={customer} />}
      {can.includes('makeLive') && (
        <ActionButton label="Make live" action={change(customer, { status: 'live' })} done="The customer is live." />
      )}
      {can.includes('restore') && (
        <ActionButton
          label="Restore"
          button={MAIN}
          action={change(customer, { status: subscriptionCount ? 'live' : 'prospect' })}
          done="Customer restored."
        />
      )}
      {can.includes('quote') && (
        <Button component={Link} to={`/app/quotes/create?customerId=${id}`} variant="contained">
          New quote
        </Button>
      )}
    </>
  );
}

export function CustomerExtras({ customer }: { customer: Customer }): ReactElement {
  const { id, can, name, vendor, shareResults, isDirect } = customer;
  return (
    <MoreActions>
      {can.includes('share') && !isDirect && (
        <FormDialog
          label={shareResults ? 'Stop sharing results' : 'Share results with our partner'}
          button={QUIET}
          text={`${vendor.name} will ${shareResults ? 'no longer ' : ''}see your published findings and approved reports. It never sees credentials or chats.`}
          submit={change(customer, { shareResults: !shareResults })}
          done={shareResults ? 'Results are no longer shared.' : 'Results are shared.'}
        />
      )}
      {can.includes('subscribe') && (
        <Button component={Link} to={`/app/subscriptions/create?customerId=${id}`} size="small">
          Subscribe without a quote
        </Button>
      )}
      {can.includes('move') && (
        <FormDialog
          label="Move to another partner"
          button={QUIET}
          text={`${vendor.name} loses access at once and keeps only its statement. Sent quotes expire, unconfirmed users are removed, and sharing of results is switched off.`}
          submitLabel="Move customer"
          submit={(body) => api.post(`customers/${id}/vendor`, body)}
          done="Customer moved."
        >
          <ReferenceInput source="vendorId" reference="partners" sort={{ field: 'name', order: 'ASC' }}>
            <AutocompleteInput
              label="New partner"
              validate={REQUIRED}
              getOptionDisabled={(option: { id: string }) => option.id === vendor.id}
            />
          </ReferenceInput>
        </FormDialog>
      )}
      {can.includes('archive') && (
        <FormDialog
          label="Archive"
          button={QUIET}
          title={`Archive ${name}?`}
          text="Nothing more can be sold to it until it is restored. Its projects, results and users stay."
          submit={change(customer, { status: 'archived' })}
          done="Customer archived."
        />
      )}
    </MoreActions>
  );
}
