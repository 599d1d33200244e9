import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import type { Vendor } from '@contract/schemas/vendors';
import { RelatedList } from '../../ui/lists/RelatedList';
import { ImportUsers } from './Invitations';
import { InviteUser } from './InviteUser';
import { UserTable } from './UserTable';

export function CustomerUsers({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList
      title={t('Users')}
      resource={`customers/${record.id}/users`}
      actions={
        <>
          <ImportUsers companyId={record.id} />
          <InviteUser accountType="customer" companyId={record.id} />
        </>
      }
    >
      <UserTable withinCompany />
    </RelatedList>
  );
}

export function VendorUsers({ record }: { record: Vendor }): ReactElement {
  return (
    <RelatedList
      title={t('Users')}
      resource={`partners/${record.id}/users`}
      actions={
        record.can.includes('invite') && (
          <>
            <ImportUsers companyId={record.id} />
            <InviteUser accountType="vendor" companyId={record.id} />
          </>
        )
      }
    >
      <UserTable withinCompany />
    </RelatedList>
  );
}
