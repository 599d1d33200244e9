import { Box, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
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
  if (status === 'active' && endsOn && endsOn <= today) return <StatusChip label={t('Ended')} />;
  return isLockedDown ? <StatusChip label={t('Locked down')} tone="error" /> : <Status state={status} />;
}

const pageOf = ({ id }: User): string => `/app/users/${id}`;

export function ConfirmUser({ user, button = SMALL }: { user: User; button?: ButtonProps }): ReactElement {
  return (
    <FormDialog
      label={t('Confirm')}
      button={button}
      title={t('Confirm {user}?', { user: user.name })}
      text={t(
        '{invitedBy} invited {email}. Confirm only if you know that this address belongs to someone at {company}: it will get their findings and reports.',
        { invitedBy: user.invitedBy?.name ?? t('A seller'), email: user.email, company: user.company.name },
      )}
      submit={() => dataProvider.call('POST /users/:id/confirm', { id: user.id })}
      done={t('{user} is confirmed.', { user: user.name })}
    />
  );
}

export function UserTable({ withinCompany = false }: { withinCompany?: boolean }): ReactElement {
  return (
    <RecordTable
      linkTo={pageOf}
      empty={{
        title: t('No users yet'),
        text: t('Invite someone, and they get a mail with a link to activate their account.'),
      }}
    >
      <Column
        source="name"
        label={t('Name')}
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
        <Column source="company" label={t('Company')} sx={fromTablet} render={({ company }) => company.name} />
      )}
      <Column
        label={t('Roles')}
        sx={fromTablet}
        render={({ roles }) => roles.map((role) => ROLE_LABELS[role]).join(', ')}
      />
      <Column
        source="lastSignInAt"
        label={t('Last sign-in')}
        sx={fromDesktop}
        render={({ lastSignInAt }) => dayOf(lastSignInAt) || t('Never')}
      />
      <Column
        source="status"
        label={t('Status')}
        render={(user) => (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
            <UserStatus user={user} />
            {user.can.includes('confirm') ? (
              <ConfirmUser user={user} />
            ) : (
              !user.confirmed && <StatusChip label={t('Unconfirmed')} tone="warning" />
            )}
          </Box>
        )}
      />
    </RecordTable>
  );
}
