import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import type { OwnCompany } from '@contract/schemas/firm';
import { loadBranding } from '../../../authProvider/branding';
import { reloadSessionEverywhere } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { CompanyFacts } from '../../../shared/CompanyFacts';
import { CompanyInputs } from '../../../shared/CompanyInputs';
import { useFirmWords } from '../../../shared/firm-words';
import { useSession } from '../../../state/session';
import { choicesFrom } from '../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { TimeZoneInput, WithReply } from '../../../ui/settings';
import { HostedModel } from './HostedModel';

const save = (changes: BodyOf<'POST /company'>): Promise<unknown> =>
  dataProvider.call('POST /company', { body: changes }).then(reloadSessionEverywhere).then(loadBranding);

function Industry({ present }: { present: string }): ReactElement {
  const said = useFirmWords();
  const industries = useRead('GET /industries').data?.industries ?? [];
  return (
    <SelectInput
      source="industry"
      label={t('Industry')}
      choices={choicesFrom([...new Set([present, ...industries])].filter(Boolean), said)}
      parse={(text: string) => text}
    />
  );
}

function Forms({ company }: { company: OwnCompany }): ReactElement {
  const { accountType } = useSession().user;
  if (!company.can.includes('edit')) return <CompanyFacts company={company as object} />;
  return (
    <>
      <SettingsForm title={t('Details')} initial={company} save={save}>
        <InputRow>
          <Text source="name" label={t('Company name')} validate={REQUIRED} />
          {accountType === 'customer' && <Industry present={company.industry as string} />}
          {accountType === 'vendor' && (
            <NumberInput source="defaultMarkup" label={t('Default markup, %')} min={0} validate={REQUIRED} />
          )}
        </InputRow>
        {accountType === 'staff' ? (
          <InputRow>
            <TimeZoneInput helperText={t('It decides when the firm’s day begins.')} />
            <Text
              source="currency"
              label={t('Currency')}
              validate={REQUIRED}
              helperText={t('The default for new quotes, such as USD.')}
            />
          </InputRow>
        ) : (
          <CompanyInputs />
        )}
      </SettingsForm>
      {accountType === 'customer' && (
        <SettingsForm title={t('Who sees your results')} initial={company} save={save}>
          <BooleanInput
            source="shareResults"
            label={t('Share results with our partner')}
            helperText={t('The partner who sells you the tests then sees your published findings and reports.')}
          />
          <BooleanInput
            source="aiAllowed"
            label={t('Allow AI assistance')}
            helperText={t(
              'A model on the testing firm’s own network may then read your findings. One outside it needs your consent too.',
            )}
          />
        </SettingsForm>
      )}
      {accountType === 'customer' && <HostedModel id={company.id} />}
    </>
  );
}

export function CompanyDetails(): ReactElement {
  return <WithReply read="GET /company">{({ company }) => <Forms company={company} />}</WithReply>;
}
