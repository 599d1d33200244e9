import type { ReactElement } from 'react';
import type { Customer } from '@contract/schemas/customers';
import { InsightsPanel } from './insights/InsightsPanel';

export function CustomerInsights({ record }: { record: Customer }): ReactElement {
  return <InsightsPanel customerId={record.id} />;
}
