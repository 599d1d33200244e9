import type { ReactElement } from 'react';
import type { Customer } from '@contract/schemas/customers';
import { RelatedChats } from './transcripts/ChatTable';

export function CustomerChats({ record }: { record: Customer }): ReactElement {
  return <RelatedChats filter={{ customerId: record.id }} />;
}
