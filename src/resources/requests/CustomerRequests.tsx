import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { MailQuestions } from './MailQuestions';
import { RequestTable } from './RequestTable';

export function CustomerRequests({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList
      title={t('Requests')}
      resource="requests"
      filter={{ customerId: record.id }}
      actions={record.can.includes('quote') && <MailQuestions customer={record} />}
    >
      <RequestTable withinCustomer />
    </RelatedList>
  );
}
