import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { RadioButtonGroupInput, SelectInput } from 'react-admin';
import { Link } from 'react-router-dom';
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

const ACCESS_LABELS = { read: 'Read only', full: 'Full access' };
const LIFETIMES = [7, 30, 90, 365].map((days) => ({ id: days, name: `${days} days` }));

function Token({ token: { id, name, access, ending, expiresAt, usedAt } }: { token: ApiToken }): ReactElement {
  const remove = useDeleteRecord('users/me/tokens');
  const hasExpired = new Date(expiresAt) <= new Date();
  const facts = [
    `Ends in ${ending}`,
    `${hasExpired ? 'Expired' : 'Expires'} on ${dayOf(expiresAt)}`,
    usedAt ? `Last used on ${dayOf(usedAt)}` : 'Never used',
  ];
  return (
    <SettingRow title={name} text={facts.join(' · ')}>
      <StatusChip
        label={hasExpired ? 'Expired' : ACCESS_LABELS[access]}
        tone={access === 'full' && !hasExpired ? 'warning' : 'neutral'}
      />
      <FormDialog
        label="Revoke"
        isFinal
        title={`Revoke ${name}`}
        isDestructive
        text="Scripts that use it stop working at once."
        done="The token is revoked."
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
        API reference
      </Button>
      <FormDialog<NewApiToken>
        label="New token"
        button={MAIN}
        submitLabel="Create token"
        text={`It acts as you at ${company.name}, and never has more rights than you have.`}
        initial={{ access: 'read', days: 90 }}
        submit={async (values) => setMade((await dataProvider.call('POST /users/me/tokens', { body: values })).token)}
      >
        <Text source="name" label="Name" helperText="What will use it" validate={REQUIRED} autoFocus />
        <RadioButtonGroupInput source="access" label="Access" choices={choicesOf(ACCESS_LABELS)} />
        <SelectInput source="days" label="Expires after" choices={LIFETIMES} validate={REQUIRED} />
        <PasswordAgain />
      </FormDialog>
    </>
  );
  return (
    <Section title="API tokens" actions={actions} flush>
      <WithReply read="GET /users/me/tokens">
        {({ tokens }) =>
          tokens.length === 0 ? (
            <EmptyState title="No tokens yet" text="A token lets a script or a pipeline call the portal as you." />
          ) : (
            tokens.map((token) => <Token key={token.id} token={token} />)
          )
        }
      </WithReply>
      {made && <ShownOnce title="Copy your token" secret={made} onClose={() => setMade(undefined)} />}
    </Section>
  );
}
