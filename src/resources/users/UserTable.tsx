import { Box, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { USER_STATUS_LABELS } from '@contract/lifecycles/users';
import { ROLE_LABELS } from '@contract/roles';
import type { User } from '@contract/schemas/users';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { dayOf } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { Identity, Initials } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { StatusChip, statusChipOf } from '../../ui/StatusChip';

const Status = statusChipOf(USER_STATUS_LABELS, { active: 'success', invited: 'info', locked: 'error' });
const Column = DataTable.Col<User>;

export function UserStatus({ user: { status, endsOn, isLockedDown } }: { user: User }): ReactElement {
  const { today } = useSession().firm;
  if (status === 'active' && endsOn && endsOn <= today) return <StatusChip label="Ended" />;
  return isLockedDown ? <StatusChip label="Locked down" tone="error" /> : <Status state={status} />;
}

const pageOf = ({ id }: User): string => `/app/users/${id}`;

export function ConfirmUser({ user, button = SMALL }: { user: User; button?: ButtonProps }): ReactElement {
  return (
    <FormDialog
      label="Confirm"
      button={button}
      title={`Confirm ${user.name}?`}
      text={`${user.invitedBy?.name ?? 'A seller'} invited ${user.email}. Confirm only if you know that this address belongs to someone at ${user.company.name}: it will get their findings and reports.`}
      submit={() => dataProvider.call('POST /users/:id/confirm', { id: user.id })}
      done={`${user.name} is confirmed.`}
    />
  );
}

export function UserTable({ withinCompany = false }: { withinCompany?: boolean }): ReactElement {
  return (
    <RecordTable
      linkTo={pageOf}
      empty={{
        title: 'No users yet',
        text: 'Invite someone, and they get a mail with a link to activate their account.',
      }}
    >
      <Column
        source="name"
        label="Name"
        render={(user) => (
          <Identity
            name={user.name}
            to={pageOf(user)}
            details={[user.email]}
            lead={<Initials name={user.name} pictureUrl={user.pictureUrl} isPerson />}
          />
        )}
      />
      {!withinCompany && (
        <Column source="company" label="Company" sx={fromTablet} render={({ company }) => company.name} />
      )}
      <Column label="Roles" sx={fromTablet} render={({ roles }) => roles.map((role) => ROLE_LABELS[role]).join(', ')} />
      <Column
        source="lastSignInAt"
        label="Last sign-in"
        sx={fromDesktop}
        render={({ lastSignInAt }) => dayOf(lastSignInAt) || 'Never'}
      />
      <Column
        source="status"
        label="Status"
        render={(user) => (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
            <UserStatus user={user} />
            {user.can.includes('confirm') ? (
              <ConfirmUser user={user} />
            ) : (
              !user.confirmed && <StatusChip label="Unconfirmed" tone="warning" />
            )}
          </Box>
        )}
      />
    </RecordTable>
  );
}
