import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, CheckboxGroupInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE, type AccountType } from '@contract/roles';
import type { Project } from '@contract/schemas/projects';
import type { Invitation } from '@contract/schemas/users';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { FormDialog } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';

function ProjectAccess({ customerId }: { customerId: string }): ReactElement | null {
  const roles = useWatch<Invitation, 'roles'>({ name: 'roles' });
  const { data = [] } = useAll<Project>('projects', { customerId });
  if (!roles.includes('customer-member') || roles.includes('customer-admin')) return null;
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

export function InviteUser({
  accountType,
  companyId,
  button,
}: {
  accountType: AccountType;
  companyId: string;
  button?: ButtonProps;
}): ReactElement {
  const path = accountType === 'staff' ? 'users' : `${accountType}s/${companyId}/users`;
  return (
    <FormDialog<Invitation>
      label="Invite user"
      button={button}
      text="They get a mail with a link that works for seven days."
      submitLabel="Send invitation"
      initial={{ roles: [] }}
      submit={(invitation) => api.post(path, invitation)}
      done="Invitation sent."
    >
      <InputRow>
        <Text source="name" label="Name" validate={REQUIRED} autoFocus />
        <Text source="email" label="Email" type="email" validate={REQUIRED} />
      </InputRow>
      <CheckboxGroupInput
        source="roles"
        label="Roles"
        choices={ROLES_BY_ACCOUNT_TYPE[accountType].map((id) => ({ id, name: ROLE_LABELS[id] }))}
        validate={REQUIRED}
      />
      {accountType === 'customer' && <ProjectAccess customerId={companyId} />}
    </FormDialog>
  );
}
