import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { AssessmentTable } from './AssessmentTable';

export function CustomerAssessments({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title={t('Assessments')} resource={`customers/${record.id}/assessments`}>
      <AssessmentTable withinCustomer />
    </RelatedList>
  );
}
