import { Alert, Link, type ButtonProps } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { ADMIN_ROLE, type AccountType } from '@contract/roles';
import type { Invitation } from '@contract/schemas/users';
import { inQuotes, listOf } from '@contract/text';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { useCreateRecord } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { FormDialog } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { AccessInputs } from './AccessInputs';
import { readPastedList } from './pasted-list';

type Values = Invitation & { isList: boolean; list: string };

function NoMailWarning(): ReactElement | null {
  if (useSession().firm.sendsMail) return null;
  return (
    <Alert severity="warning">
      {t('This portal has no mail server, so the invitation reaches nobody. Its operator finds it in the outbox.')}
    </Alert>
  );
}

function Invitees(): ReactElement {
  const { setValue } = useFormContext();
  const [isList, list] = useWatch<Values, ['isList', 'list']>({ name: ['isList', 'list'] });
  const found = t('{count, plural, one {# address} other {# addresses}}', {
    count: readPastedList(list).invitees.length,
  });
  return (
    <div>
      {isList ? (
        <Text
          source="list"
          label={t('Addresses')}
          multiline
          minRows={4}
          validate={REQUIRED}
          autoFocus
          helperText={t('One on each line, with or without a name. {found} so far.', { found })}
        />
      ) : (
        <InputRow>
          <Text source="name" label={t('Name')} validate={REQUIRED} autoFocus />
          <Text source="email" label={t('Email')} type="email" validate={REQUIRED} />
        </InputRow>
      )}
      <Link component="button" type="button" onClick={() => setValue('isList', !isList)} sx={{ py: 0.5, mb: 1 }}>
        {isList ? t('Invite one person') : t('Paste a list instead')}
      </Link>
    </div>
  );
}

/** Tries every address, so that one refusal does not hold up the rest. Sending again skips those that were invited. */
async function inviteAll(
  invite: (invitee: Invitation) => Promise<unknown>,
  { list, roles, projectIds, endsOn }: Values,
  sent: Set<string>,
): Promise<void> {
  const { invitees, unread } = readPastedList(list);
  if (unread.length > 0)
    throw new Error(t('There is no address in {unread}.', { unread: listOf(unread.map((line) => inQuotes(line))) }));
  const problems: string[] = [];
  for (const invitee of invitees.filter(({ email }) => !sent.has(email))) {
    await invite({ ...invitee, roles, projectIds, endsOn }).then(
      () => sent.add(invitee.email),
      (error: unknown) =>
        problems.push(
          `${invitee.email}: ${(error instanceof ApiFailure && error.body.fields?.email) || messageOf(error)}`,
        ),
    );
  }
  if (problems.length > 0)
    throw new Error(
      t('{problems} The other {count, plural, one {# invitation} other {# invitations}} went out.', {
        problems: problems.join(' '),
        count: sent.size,
      }),
    );
}

export function InviteUser({
  accountType,
  companyId,
  button,
  firstAdmin,
}: {
  accountType: AccountType;
  companyId: string;
  button?: ButtonProps;
  /** Fills the form in for a company that has no user yet. */
  firstAdmin?: { name: string; email: string };
}): ReactElement {
  const create = useCreateRecord('users');
  const invite = (invitee: Invitation): Promise<unknown> =>
    create(invitee, accountType === 'staff' ? undefined : `${accountType}s/${companyId}`);
  const notify = useNotify();
  const [sent] = useState(() => new Set<string>());

  async function submit(values: Values): Promise<void> {
    const { name, email, roles, projectIds, endsOn } = values;
    await (values.isList ? inviteAll(invite, values, sent) : invite({ name, email, roles, projectIds, endsOn }));
    notify(sent.size > 1 ? t('{count} invitations sent.', { count: sent.size }) : t('Invitation sent.'), {
      type: 'success',
    });
    sent.clear();
  }

  return (
    <FormDialog<Values>
      label={firstAdmin ? t('Invite its admin') : t('Invite user')}
      button={button}
      text={t('They get a mail with a link that works for seven days.')}
      submitLabel={t('Send invitation')}
      initial={{ ...firstAdmin, roles: firstAdmin ? [ADMIN_ROLE[accountType]] : [], isList: false, list: '' }}
      submit={submit}
    >
      <Invitees />
      <AccessInputs accountType={accountType} companyId={companyId} />
      <NoMailWarning />
    </FormDialog>
  );
}
