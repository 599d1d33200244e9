import type { ReactElement } from 'react';
import { AutocompleteArrayInput, CheckboxGroupInput, DateInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE, type AccountType } from '@contract/roles';
import type { Project } from '@contract/schemas/projects';
import type { Invitation } from '@contract/schemas/users';
import { useAll } from '../../dataProvider/hooks';
import { REQUIRED } from '../../ui/forms/inputs';

function ProjectAccess({ customerId }: { customerId: string }): ReactElement | null {
  const roles = useWatch<Invitation, 'roles'>({ name: 'roles' });
  const { data } = useAll<Project>('projects', { customerId });
  if (!data || !roles.includes('customer-member') || roles.includes('customer-admin')) return null;
  return (
    <AutocompleteArrayInput
      source="projectIds"
      label="Projects"
      choices={data}
      optionText="name"
      helperText="A member sees only these projects."
    />
  );
}

/** Roles, projects and end date. */
export function AccessInputs({
  accountType,
  companyId,
}: {
  accountType: AccountType;
  companyId: string;
}): ReactElement {
  return (
    <>
      <CheckboxGroupInput
        source="roles"
        label="Roles"
        choices={ROLES_BY_ACCOUNT_TYPE[accountType].map((id) => ({ id, name: ROLE_LABELS[id] }))}
        validate={REQUIRED}
      />
      {accountType === 'customer' && <ProjectAccess customerId={companyId} />}
      <DateInput
        source="endsOn"
        label="Access ends on"
        helperText="Optional: the first day without access, as for a subcontractor."
      />
    </>
  );
}
