import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { RadioButtonGroupInput, SelectInput } from 'react-admin';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { ApiToken, NewApiToken } from '@contract/schemas/api-tokens';
import { dataProvider } from '../../../dataProvider';
import { useDeleteRecord } from '../../../dataProvider/hooks';
import { useSession } from '../../../state/session';
import { EmptyState } from '../../../ui/EmptyState';
import { choicesOf, dayOf } from '../../../ui/format';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { ShownOnce } from '../../../ui/ShownOnce';
import { StatusChip } from '../../../ui/StatusChip';

const ACCESS_LABELS = { read: t('Read only'), full: t('Full access') };
const LIFETIMES = [7, 30, 90, 365].map((days) => ({ id: days, name: t('{days} days', { days }) }));

function Token({ token: { id, name, access, ending, expiresAt, usedAt } }: { token: ApiToken }): ReactElement {
  const remove = useDeleteRecord('users/me/tokens');
  const hasExpired = new Date(expiresAt) <= new Date();
  const facts = [
    t('Ends in {ending}', { ending }),
    hasExpired
      ? t('Expired on {expiresAt}', { expiresAt: dayOf(expiresAt) })
      : t('Expires on {expiresAt}', { expiresAt: dayOf(expiresAt) }),
    usedAt ? t('Last used on {usedAt}', { usedAt: dayOf(usedAt) }) : t('Never used'),
  ];
  return (
    <SettingRow title={name} text={facts.join(' · ')}>
      <StatusChip
        label={hasExpired ? t('Expired') : ACCESS_LABELS[access]}
        tone={access === 'full' && !hasExpired ? 'warning' : 'neutral'}
      />
      <FormDialog
        label={t('Revoke')}
        isFinal
        title={t('Revoke {name}', { name })}
        isDestructive
        text={t('Scripts that use it stop working at once.')}
        done={t('The token is revoked.')}
        submit={() => remove(id)}
      />
    </SettingRow>
  );
}

export function ApiTokens(): ReactElement {
  const { company } = useSession();
  const [made, setMade] = useState<string>();
  const actions = (
    <>
      <Button component={Link} to="/app/api">
        {t('API reference')}
      </Button>
      <FormDialog<NewApiToken>
        label={t('New token')}
        button={MAIN}
        submitLabel={t('Create token')}
        text={t('It acts as you at {company}, and never has more rights than you have.', { company: company.name })}
        initial={{ access: 'read', days: 90 }}
        submit={async (values) => setMade((await dataProvider.call('POST /users/me/tokens', { body: values })).token)}
      >
        <Text source="name" label={t('Name')} helperText={t('What will use it')} validate={REQUIRED} autoFocus />
        <RadioButtonGroupInput source="access" label={t('Access')} choices={choicesOf(ACCESS_LABELS)} />
        <SelectInput source="days" label={t('Expires after')} choices={LIFETIMES} validate={REQUIRED} />
        <PasswordAgain />
      </FormDialog>
    </>
  );
  return (
    <Section title={t('API tokens')} actions={actions} flush>
      <WithReply read="GET /users/me/tokens">
        {({ tokens }) =>
          tokens.length === 0 ? (
            <EmptyState
              title={t('No tokens yet')}
              text={t('A token lets a script or a pipeline call the portal as you.')}
            />
          ) : (
            tokens.map((token) => <Token key={token.id} token={token} />)
          )
        }
      </WithReply>
      {made && <ShownOnce title={t('Copy your token')} secret={made} onClose={() => setMade(undefined)} />}
    </Section>
  );
}
