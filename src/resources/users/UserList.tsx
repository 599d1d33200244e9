import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { USER_STATUS_LABELS } from '@contract/lifecycles/users';
import { ADMIN_ROLE, ROLE_LABELS, STAFF_ROLES } from '@contract/roles';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { MAIN } from '../../ui/forms/FormDialog';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { ImportUsers, OpenInvitations, ResendSelected } from './Invitations';
import { InviteUser } from './InviteUser';
import { UserTable } from './UserTable';

export default function UserList(): ReactElement {
  const { user, company } = useSession();
  const invites = useActsAs()(ADMIN_ROLE[user.accountType]) && user.confirmed;
  return (
    <ListPage
      title={t('Users')}
      noun="user"
      actions={
        invites && (
          <>
            <ImportUsers />
            <InviteUser accountType={user.accountType} companyId={company.id} button={MAIN} />
          </>
        )
      }
      notice={<OpenInvitations />}
      bulkActions={ResendSelected}
      filters={
        <>
          {user.accountType === 'staff' && (
            <ChoiceFilter
              label={t('Company')}
              source="accountType"
              choices={choicesOf({ staff: t('Our firm'), vendor: t('Partners'), customer: t('Customers') })}
            />
          )}
          <ChoiceFilter
            label={t('Status')}
            source="status"
            choices={choicesOf({ ...USER_STATUS_LABELS, invited: t('Invited, not activated') })}
          />
          {user.accountType === 'staff' && (
            <ChoiceFilter
              label={t('Staff role')}
              source="roles"
              choices={STAFF_ROLES.map((id) => ({ id, name: ROLE_LABELS[id] }))}
            />
          )}
          <ChoiceFilter label={t('Confirmation')} source="confirmed" choices={choicesOf({ false: t('Unconfirmed') })} />
        </>
      }
    >
      <UserTable withinCompany={user.accountType === 'customer'} />
    </ListPage>
  );
}
