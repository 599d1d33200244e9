import type { ReactElement } from 'react';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { ProjectTable } from './ProjectTable';

export function CustomerProjects({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title="Projects" resource={`customers/${record.id}/projects`}>
      <ProjectTable withinCustomer />
    </RelatedList>
  );
}
