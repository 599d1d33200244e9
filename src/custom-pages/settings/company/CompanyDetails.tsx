import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import type { OwnCompany } from '@contract/schemas/firm';
import { reloadSessionEverywhere } from '../../../authProvider/session';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { useSession } from '../../../state/session';
import { loadBranding } from '../../../state/shell';
import { CompanyFacts } from '../../../ui/CompanyFacts';
import { choicesFrom } from '../../../ui/format';
import { CompanyInputs } from '../../../ui/forms/CompanyInputs';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { TimeZoneInput, WithReply } from '../parts';
import { SettingsForm } from '../SettingsForm';

const save = (changes: object): Promise<unknown> =>
  api.post('company', changes).then(reloadSessionEverywhere).then(loadBranding);

function Industry({ present }: { present: string }): ReactElement {
  const industries = useRead<{ industries: string[] }>('industries').data?.industries ?? [];
  return (
    <SelectInput
      source="industry"
      label="Industry"
      choices={choicesFrom([...new Set([present, ...industries])].filter(Boolean))}
      parse={(text: string) => text}
    />
  );
}

function Forms({ company }: { company: OwnCompany }): ReactElement {
  const { accountType } = useSession().user;
  if (!company.can.includes('edit')) return <CompanyFacts company={company as object} />;
  return (
    <>
      <SettingsForm title="Details" initial={company} save={save}>
        <InputRow>
          <Text source="name" label="Company name" validate={REQUIRED} />
          {accountType === 'customer' && <Industry present={company.industry as string} />}
          {accountType === 'vendor' && (
            <NumberInput source="defaultMarkup" label="Default markup, %" min={0} validate={REQUIRED} />
          )}
        </InputRow>
        {accountType === 'staff' ? (
          <InputRow>
            <TimeZoneInput helperText="It decides when the firm’s day begins." />
            <Text
              source="currency"
              label="Currency"
              validate={REQUIRED}
              helperText="The default for new quotes, such as USD."
            />
          </InputRow>
        ) : (
          <CompanyInputs />
        )}
      </SettingsForm>
      {accountType === 'customer' && (
        <SettingsForm title="Who sees your results" initial={company} save={save}>
          <BooleanInput
            source="shareResults"
            label="Share results with our partner"
            helperText="The partner who sells you the tests then sees your published findings and reports."
          />
          <BooleanInput
            source="aiAllowed"
            label="Allow AI assistance"
            helperText="Your findings may then be sent to the AI provider that the testing firm has chosen."
          />
        </SettingsForm>
      )}
    </>
  );
}

export function CompanyDetails(): ReactElement {
  return <WithReply<{ company: OwnCompany }> path="company">{({ company }) => <Forms company={company} />}</WithReply>;
}
