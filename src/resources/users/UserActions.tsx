import type { ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Reference } from '@contract/schemas/common';
import type { OpenWorkCount, User } from '@contract/schemas/users';
import { listOf } from '@contract/text';
import { countOf } from '@contract/words/nouns';
import { checkSession } from '../../authProvider/session';
import { dataProvider } from '../../dataProvider';
import { useAll, useDeleteRecord, useRead } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { AccessInputs } from './AccessInputs';
import { ConfirmUser } from './UserTable';

const TAKERS = { engineer: ['engineer'], proofreader: ['proofreader', 'manager', 'admin'] };

function Successor({ user, goesTo }: { user: User; goesTo: OpenWorkCount['goesTo'] }): ReactElement | null {
  const work = useRead('GET /users/:id/work', { id: user.id }).data?.work.filter((each) => each.goesTo === goesTo);
  const colleagues = useAll('users', { status: 'active', roles: TAKERS[goesTo] }).data?.filter(
    ({ id }) => id !== user.id,
  );
  if (!work?.length || !colleagues) return null;
  const held = listOf(work.map(({ count, noun }) => countOf(count, noun)));
  return (
    <SelectInput
      source={`${goesTo}Id`}
      label={goesTo === 'engineer' ? t('Who takes over their testing') : t('Who takes over their proofreading')}
      choices={colleagues}
      optionText="name"
      validate={colleagues.length > 0 ? REQUIRED : undefined}
      helperText={
        colleagues.length > 0
          ? `${held}.`
          : t('Nobody else has this role, so {held} will be left unassigned.', { held })
      }
    />
  );
}

function EditUser({ user, projects }: { user: User; projects: Reference[] }): ReactElement {
  type Values = User & { projectIds?: string[] };
  const save = useSave<Values>('users');
  const projectIds = user.accountType === 'customer' ? projects.map(({ id }) => id) : undefined;
  return (
    <FormDialog<Values>
      label={t('Edit')}
      button={user.can.includes('confirm') ? undefined : MAIN}
      title={t('Edit {user}', { user: user.name })}
      submitLabel={t('Save')}
      initial={{ ...user, projectIds }}
      submit={(values, base) => save(values, base).then(checkSession)}
      done={t('Saved.')}
    >
      <Text source="name" label={t('Name')} validate={REQUIRED} />
      <AccessInputs accountType={user.accountType} companyId={user.company.id} />
    </FormDialog>
  );
}

export function UserActions({ user, projects }: { user: User; projects?: Reference[] }): ReactElement {
  const { name, can } = user;
  const remove = useDeleteRecord('users');
  const danger = { button: { color: 'error' }, isDestructive: true } as const;
  return (
    <>
      {can.includes('remove') && (
        <FormDialog
          {...danger}
          label={t('Remove')}
          title={t('Remove {name}?', { name })}
          text={t('They lose access at once. Their name stays on what they wrote.')}
          submit={dataProvider.submitTo('DELETE /users/:id', { id: user.id })}
          done={t('{name} is removed.', { name })}
        >
          {user.accountType === 'staff' ? (
            <>
              <Successor user={user} goesTo="engineer" />
              <Successor user={user} goesTo="proofreader" />
            </>
          ) : undefined}
        </FormDialog>
      )}
      {can.includes('revoke') && (
        <FormDialog
          {...danger}
          label={t('Revoke')}
          title={t('Revoke the invitation of {name}?', { name })}
          text={t('Their link stops working.')}
          submit={() => remove(user.id)}
          done={t('The invitation is revoked.')}
        />
      )}
      {can.includes('resetSecondFactor') && (
        <FormDialog
          label={t('Reset authenticator')}
          isFinal
          title={t('Reset the authenticator of {name}?', { name })}
          text={t(
            'They are signed out, and {email} gets a link to set up a new one. Whoever reads that mailbox can then take the account, so first check by phone or in person that {name} asked for this.',
            { email: user.email, name },
          )}
          submit={() => dataProvider.call('POST /users/:id/mfa/reset', { id: user.id })}
          done={t('The link is on its way.')}
        />
      )}
      {can.includes('lock') && (
        <FormDialog
          label={t('Lock')}
          title={t('Lock {name}?', { name })}
          text={t('They are signed out at once, and stay out until you unlock them.')}
          submit={() => dataProvider.call('POST /users/:id/lock', { id: user.id })}
          done={t('{name} is locked.', { name })}
        />
      )}
      {can.includes('unlock') && (
        <ActionButton
          label={t('Unlock')}
          action={() => dataProvider.call('POST /users/:id/unlock', { id: user.id })}
          done={t('{name} can sign in again.', { name })}
        />
      )}
      {can.includes('resend') && (
        <ActionButton
          label={t('Resend invitation')}
          action={() => dataProvider.call('POST /users/:id/resend', { id: user.id })}
          done={t('A new link is on its way.')}
        />
      )}
      {can.includes('edit') && projects && <EditUser user={user} projects={projects} />}
      {can.includes('confirm') && <ConfirmUser user={user} button={MAIN} />}
    </>
  );
}
