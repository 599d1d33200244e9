import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { Link, useNavigate } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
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
        <ActionButton
          label={t('Make live')}
          action={change(customer, { status: 'live' })}
          done={t('The customer is live.')}
        />
      )}
      {can.includes('restore') && (
        <ActionButton
          label={t('Restore')}
          button={MAIN}
          action={change(customer, { status: subscriptionCount ? 'live' : 'prospect' })}
          done={t('Customer restored.')}
        />
      )}
      {can.includes('quote') && (
        <Button component={Link} to={`/app/quotes/create?customerId=${id}`} variant="contained">
          {t('New quote')}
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
        {t('Show in the audit log')}
      </Button>
      <Button href={`/api/customers/${id}/export`} download size="small">
        {t('Export its data')}
      </Button>
      <FormDialog
        label={t('Delete')}
        button={{ ...QUIET, color: 'error' }}
        title={t('Delete {name}?', { name })}
        isDestructive
        initial={{ companyId: id }}
        submit={(values: BodyOf<'POST /deletions'>) =>
          dataProvider.call('POST /deletions', { body: values }).then(() => navigate('/app/settings/admin?tab=deleted'))
        }
        done={t('The company is deleted.')}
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
          label={shareResults ? t('Stop sharing results') : t('Share results with our partner')}
          button={QUIET}
          text={t(
            '{vendor} will {shareResults, select, true {no longer } other {}}see your published findings and approved reports. It never sees credentials or chats.',
            { vendor: vendor.name, shareResults: Boolean(shareResults) },
          )}
          submit={change(customer, { shareResults: !shareResults })}
          done={shareResults ? t('Results are no longer shared.') : t('Results are shared.')}
        />
      )}
      {can.includes('subscribe') && (
        <Button component={Link} to={`/app/subscriptions/create?customerId=${id}`} size="small">
          {t('Subscribe without a quote')}
        </Button>
      )}
      {can.includes('move') && (
        <FormDialog
          label={t('Move to another partner')}
          button={QUIET}
          text={t(
            '{vendor} loses access at once and keeps only its statement. Sent quotes expire, unconfirmed users are removed, and sharing of results is switched off.',
            { vendor: vendor.name },
          )}
          submitLabel={t('Move customer')}
          submit={dataProvider.submitTo('POST /customers/:id/vendor', { id })}
          done={t('Customer moved.')}
        >
          <ReferenceInput source="vendorId" reference="partners" sort={{ field: 'name', order: 'ASC' }}>
            <AutocompleteInput
              label={t('New partner')}
              validate={REQUIRED}
              getOptionDisabled={(option: { id: string }) => option.id === vendor.id}
            />
          </ReferenceInput>
        </FormDialog>
      )}
      {can.includes('archive') && (
        <FormDialog
          label={t('Archive')}
          button={QUIET}
          title={t('Archive {name}?', { name })}
          text={t('Nothing more can be sold to it until it is restored. Its projects, results and users stay.')}
          submit={change(customer, { status: 'archived' })}
          done={t('Customer archived.')}
        />
      )}
      {can.includes('merge') && <MergeCustomer customer={customer} />}
      {isAdmin && <AdminExtras customer={customer} />}
    </MoreActions>
  );
}
