import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import { CUSTOMER_STATUS_LABELS } from '@contract/lifecycles/customers';
import type { Customer } from '@contract/schemas/customers';
import { useFirmWords } from '../../shared/firm-words';
import { useSession } from '../../state/session';
import { Identity, Initials } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { statusChipOf } from '../../ui/StatusChip';

export const CustomerStatus = statusChipOf(CUSTOMER_STATUS_LABELS, { live: 'success', prospect: 'info' });

const Column = DataTable.Col<Customer>;
const linkTo = ({ id }: Customer): string => `/app/customers/${id}`;

export function CustomerTable(): ReactElement {
  const said = useFirmWords();
  const isStaff = useSession().user.accountType === 'staff';
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{
        title: t('No customers yet'),
        text: t('A customer is a company that gets tested. Add one to quote it.'),
      }}
    >
      <Column
        source="name"
        label={t('Customer')}
        render={(customer) => (
          <Identity
            name={customer.name}
            to={linkTo(customer)}
            details={[said(customer.industry)]}
            lead={<Initials name={customer.name} />}
          />
        )}
      />
      {isStaff && <Column source="vendor" label={t('Partner')} sx={fromTablet} render={({ vendor }) => vendor.name} />}
      <Column source="contactName" label={t('Contact')} sx={fromDesktop} />
      <Column source="projectCount" label={t('Projects')} align="right" sx={fromTablet} />
      <Column source="status" label={t('Status')} render={({ status }) => <CustomerStatus state={status} />} />
    </RecordTable>
  );
}
