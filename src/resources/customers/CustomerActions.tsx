import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { Link, useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import type { Customer } from '@contract/schemas/customers';
import { dataProvider } from '../../dataProvider';
import { WhatWillGo } from '../../shared/WhatWillGo';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { PasswordAgain } from '../../ui/forms/PasswordAgain';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { EditCustomer } from './CustomerForms';
import { MergeCustomer } from './MergeCustomer';

const change =
  ({ id }: Customer, changes: Partial<Customer>) =>
  (): Promise<unknown> =>
    dataProvider.call('POST /customers/:id', { id, body: changes });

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

function AdminExtras({ customer: { id, name } }: { customer: Customer }): ReactElement {
  const navigate = useNavigate();
  const filter = JSON.stringify({ customerId: id });
  return (
    <>
      <Button component={Link} to={`/app/settings/admin?${new URLSearchParams({ tab: 'audit', filter })}`} size="small">
        Show in the audit log
      </Button>
      <Button href={`/api/customers/${id}/export`} download size="small">
        Export its data
      </Button>
      <FormDialog
        label="Delete"
        button={{ ...QUIET, color: 'error' }}
        title={`Delete ${name}?`}
        isDestructive
        initial={{ companyId: id }}
        submit={(values: BodyOf<'POST /deletions'>) =>
          dataProvider.call('POST /deletions', { body: values }).then(() => navigate('/app/settings/admin?tab=deleted'))
        }
        done="The company is deleted."
      >
        <WhatWillGo companyId={id} />
        <PasswordAgain />
      </FormDialog>
    </>
  );
}

export function CustomerExtras({ customer }: { customer: Customer }): ReactElement {
  const { id, can, name, vendor, shareResults, isDirect } = customer;
  const isAdmin = useActsAs()('admin');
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
          submit={dataProvider.submitTo('POST /customers/:id/vendor', { id })}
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
      {can.includes('merge') && <MergeCustomer customer={customer} />}
      {isAdmin && <AdminExtras customer={customer} />}
    </MoreActions>
  );
}
