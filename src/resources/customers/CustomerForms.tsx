import { Suspense, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { useCreateRecord } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { RowsSkeleton } from '../../ui/Skeletons';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { useSave } from '../../ui/forms/useSave';
import { QUIET } from '../../ui/MoreActions';
import { lazyExport } from '../../ui/screens';

// The customers' list is the first that many see, and the inputs bring the schemas with them.
const CustomerInputs = lazyExport(() => import('./CustomerInputs'), 'CustomerInputs');
const NewCustomerInputs = lazyExport(() => import('./CustomerInputs'), 'NewCustomerInputs');

interface NewCustomerProps {
  vendorId?: string;
  /** For a form that needs the customer. Without it, the customer's page opens. */
  onCreated?: (id: string) => void;
}

export function NewCustomer({ vendorId, onCreated }: NewCustomerProps): ReactElement {
  const { user, company } = useSession();
  const create = useCreateRecord('customers');
  const navigate = useNavigate();
  const fixedVendorId = user.accountType === 'vendor' ? company.id : vendorId;

  async function submit({ vendorId: chosen, ...data }: Customer): Promise<void> {
    const { id } = await create(data, `partners/${fixedVendorId ?? chosen}`);
    if (onCreated) onCreated(id);
    else await navigate(`/app/customers/${id}`);
  }

  return (
    <FormDialog
      label={t('New customer')}
      button={onCreated ? QUIET : MAIN}
      submitLabel={t('Create customer')}
      submit={submit}
      draft="new-customer"
      done={t('Customer created.')}
    >
      <Suspense fallback={<RowsSkeleton />}>
        <NewCustomerInputs asksPartner={!fixedVendorId} />
      </Suspense>
    </FormDialog>
  );
}

export function EditCustomer({ customer }: { customer: Customer }): ReactElement {
  return (
    <FormDialog<Customer>
      label={t('Edit')}
      title={t('Edit {customer}', { customer: customer.name })}
      submitLabel={t('Save')}
      initial={customer}
      submit={useSave('customers')}
      draft={customer.id}
      done={t('Customer saved.')}
    >
      <Suspense fallback={<RowsSkeleton />}>
        <CustomerInputs />
      </Suspense>
    </FormDialog>
  );
}
