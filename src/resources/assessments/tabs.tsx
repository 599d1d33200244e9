import type { ReactElement } from 'react';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { AssessmentTable } from './AssessmentTable';

export function CustomerAssessments({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title="Assessments" resource={`customers/${record.id}/assessments`}>
      <AssessmentTable withinCustomer />
    </RelatedList>
  );
}
