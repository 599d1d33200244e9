import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { Alert, Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useListContext, useNotify } from 'react-admin';
import type { User } from '@contract/schemas/users';
import { listOf } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog } from '../../ui/forms/FormDialog';
import { ImportDialog } from '../../ui/import/ImportDialog';
import { QUIET } from '../../ui/MoreActions';

const NAMES_SHOWN = 3;

function useResend(): (ids: string[]) => Promise<void> {
  const notify = useNotify();
  return async (ids) => {
    const { count } = await dataProvider.call('POST /users/resend', { body: { ids } });
    notify(t('{count, plural, one {# invitation} other {# invitations}} sent again.', { count }), { type: 'success' });
  };
}

/** Who has not accepted, above the list of users. */
export function OpenInvitations(): ReactElement | null {
  const { filterValues, setFilters } = useListContext();
  const { data: waiting = [], total = 0 } = useGetList<User>('users', {
    filter: { status: 'invited' },
    sort: { field: 'createdAt', order: 'ASC' },
    pagination: { page: 1, perPage: LIMITS.listRows },
  });
  const resend = useResend();
  if (total === 0) return null;
  const own = waiting.filter(({ can }) => can.includes('resend'));
  const names = waiting.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return (
    <Alert severity="info" sx={{ mb: 2 }}>
      {t('{total} {total2, plural, one {has} other {have}} not accepted the invitation.', {
        total: listOf(total > NAMES_SHOWN ? [...names, t('{total} more', { total: total - NAMES_SHOWN })] : names),
        total2: total,
      })}{' '}
      {(filterValues as { status?: string }).status !== 'invited' && (
        <Button {...QUIET} onClick={() => setFilters({ status: 'invited' })}>
          {t('Show them')}
        </Button>
      )}
      {own.length > 0 && (
        <FormDialog
          label={own.length === total ? t('Resend to all') : t('Resend your {count}', { count: own.length })}
          button={QUIET}
          title={t('Send {count, plural, one {# invitation} other {# invitations}} again?', { count: own.length })}
          text={t('Each gets a new link, and the earlier one stops working.')}
          submitLabel={t('Resend')}
          submit={() => resend(own.map(({ id }) => id))}
        />
      )}
    </Alert>
  );
}

export function ResendSelected({ onDone }: { onDone: () => void }): ReactElement {
  const [{ selectedIds }, resend] = [useListContext<User>(), useResend()];
  return (
    <ActionButton
      label={t('Resend invitations')}
      button={{ size: 'small', variant: 'contained', disabled: selectedIds.length === 0 }}
      action={() => resend(selectedIds).then(onDone)}
    />
  );
}

/** Into one company, or without one into those that the file names. */
export function ImportUsers({ companyId, button }: { companyId?: string; button?: ButtonProps }): ReactElement {
  const { user, company } = useSession();
  const elsewhere = !companyId && user.accountType !== 'customer';
  return (
    <ImportDialog
      title={t('Import users')}
      button={button}
      text={t(
        'Each row is mailed an invitation, and someone who is already a user is skipped. Without a role, a partner’s or customer’s user is a member.{elsewhere}',
        {
          elsewhere: elsewhere
            ? ` ${t('A row that names no company joins {company}.', { company: company.name })}`
            : '',
        },
      )}
      call="POST /users/import"
      id={companyId ?? company.id}
      fields={elsewhere ? undefined : { companyId: companyId ?? company.id }}
    />
  );
}
