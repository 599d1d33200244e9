import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, CheckboxGroupInput, DateInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE, type AccountType, type Role } from '@contract/roles';
import type { Invitation } from '@contract/schemas/users';
import { useAll } from '../../dataProvider/hooks';
import { REQUIRED } from '../../ui/forms/inputs';

const ROLE_HINTS: Record<Role, string> = {
  admin: t('Everything, with the settings and the audit log'),
  manager: t('Schedules and oversees all work, without prices'),
  sales: t('Customers, partners, quotes and invoicing, without results'),
  engineer: t('Tests and writes up the projects whose team they are on'),
  proofreader: t('Approves or rejects submitted reports'),
  'vendor-admin': t('Sells, converts quotes, invites people and sets the branding'),
  'vendor-member': t('Adds customers, quotes them and follows progress'),
  'customer-admin': t('Accepts quotes, authorizes tests, reads all results and invites people'),
  'customer-member': t('Reads the results of chosen projects, and asks for retests'),
};

const describeRole = ({ id }: { id: Role }): ReactElement => (
  <>
    {ROLE_LABELS[id]}{' '}
    <Typography
      component="span"
      variant="caption"
      color="textSecondary"
      sx={{ display: { xs: 'block', sm: 'inline' }, ml: { sm: 0.5 } }}
    >
      {ROLE_HINTS[id]}
    </Typography>
  </>
);

function ProjectAccess({ customerId }: { customerId: string }): ReactElement | null {
  const roles = useWatch<Invitation, 'roles'>({ name: 'roles' });
  const { data } = useAll('projects', { customerId });
  if (!data || !roles.includes('customer-member') || roles.includes('customer-admin')) return null;
  return (
    <AutocompleteArrayInput
      source="projectIds"
      label={t('Projects')}
      choices={data}
      optionText="name"
      helperText={t('A member sees only these projects.')}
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
        label={t('Roles')}
        choices={ROLES_BY_ACCOUNT_TYPE[accountType].map((id) => ({ id }))}
        optionText={describeRole}
        row={false}
        sx={{ '& .MuiFormControlLabel-root': { py: { xs: 0.5, sm: 0 } } }}
        translateChoice={false}
        validate={REQUIRED}
      />
      {accountType === 'customer' && <ProjectAccess customerId={companyId} />}
      <DateInput
        source="endsOn"
        label={t('Access ends on')}
        helperText={t('Optional: the first day without access, as for a subcontractor.')}
      />
    </>
  );
}
