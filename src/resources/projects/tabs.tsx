import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { ProjectTable } from './ProjectTable';

export function CustomerProjects({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title={t('Projects')} resource={`customers/${record.id}/projects`}>
      <ProjectTable withinCustomer />
    </RelatedList>
  );
}
