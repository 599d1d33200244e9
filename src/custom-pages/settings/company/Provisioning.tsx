import { Alert, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { AutocompleteArrayInput, CheckboxGroupInput } from 'react-admin';
import type { DirectoryGroup } from '@contract/calls/scim';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE } from '@contract/roles';
import { dataProvider } from '../../../dataProvider';
import { useAll } from '../../../dataProvider/hooks';
import { useSession } from '../../../state/session';
import { CopyBox } from '../../../ui/CopyBox';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';

function GroupRow({ group: { id, name, members, roles, projectIds } }: { group: DirectoryGroup }): ReactElement {
  const { accountType } = useSession().user;
  const isCustomer = accountType === 'customer';
  const { data: projects = [] } = useAll('projects', {}, { enabled: isCustomer });
  const gives = [
    ...roles.map((role) => ROLE_LABELS[role]),
    ...projects.flatMap((each) => (projectIds.includes(each.id) ? each.name : [])),
  ];
  return (
    <SettingRow
      title={name}
      text={`${t('{count, plural, one {# member} other {# members}}', { count: members })} · ${gives.join(', ') || t('Gives nothing yet')}`}
    >
      <FormDialog
        label={t('Choose access')}
        title={t('What {name} gives', { name })}
        text={t('Its members get this at once, and lose it when they leave the group.')}
        submitLabel={t('Save')}
        done={t('Saved.')}
        initial={{ roles, projectIds }}
        submit={dataProvider.submitTo('POST /company/scim/groups/:id', { id })}
      >
        <CheckboxGroupInput
          source="roles"
          label={t('Roles')}
          choices={ROLES_BY_ACCOUNT_TYPE[accountType].map((role) => ({ id: role, name: ROLE_LABELS[role] }))}
        />
        {isCustomer && <AutocompleteArrayInput source="projectIds" label={t('Projects')} choices={projects} />}
      </FormDialog>
    </SettingRow>
  );
}

export function Provisioning(): ReactElement {
  const [token, setToken] = useState<string>();
  return (
    <WithReply read="GET /company/scim">
      {({ url, directory, groups }) => (
        <Section title={t('Provisioning by SCIM')} flush>
          <SettingRow
            title={directory ? t('Your directory') : t('Not set up')}
            text={
              directory
                ? directory.usedAt
                  ? t('It last called on {usedAt}. The groups that it sends show here.', {
                      usedAt: formatInstant(directory.usedAt),
                    })
                  : t('It has not called yet. The groups that it sends show here.')
                : t('Let Entra ID, Okta or another directory invite your people, and shut out those who leave.')
            }
          >
            {directory && (
              <FormDialog<{ password?: string }>
                label={t('Stop provisioning')}
                text={t('The token stops working. Users keep the access that they have.')}
                isDestructive
                submit={(body) => dataProvider.call('DELETE /company/scim', { body }).then(() => setToken(undefined))}
              >
                <PasswordAgain />
              </FormDialog>
            )}
            <FormDialog<{ password?: string }>
              label={directory ? t('Replace the token') : t('Make a token')}
              text={
                directory
                  ? t('The present token stops working at once.')
                  : t('Whoever holds it can add and remove your company’s users.')
              }
              submit={async (body) => setToken((await dataProvider.call('POST /company/scim', { body })).token)}
            >
              <PasswordAgain />
            </FormDialog>
          </SettingRow>
          {directory && (
            <Stack spacing={1} sx={{ px: 2, pb: 2, maxWidth: 752 }}>
              <Typography variant="h3">{t('Address')}</Typography>
              <CopyBox text={url} />
              {token && <Alert severity="info">{t('Copy the token now. It is not shown again.')}</Alert>}
              {token && <CopyBox text={token} />}
            </Stack>
          )}
          {groups.map((group) => (
            <GroupRow key={group.id} group={group} />
          ))}
        </Section>
      )}
    </WithReply>
  );
}
