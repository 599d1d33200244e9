import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput, SelectInput, useRecordContext } from 'react-admin';
import { t } from '@contract/i18n';
import { LANGUAGE_NAMES } from '@contract/languages';
import { customerRecords } from '@contract/records/customers';
import type { Customer } from '@contract/schemas/customers';
import { useRead } from '../../dataProvider/hooks';
import { useFirmWords } from '../../shared/firm-words';
import { useSession } from '../../state/session';
import { DeclaredInputs } from '../../ui/declared/DeclaredInputs';
import { choicesFrom, choicesOf } from '../../ui/format';
import { REQUIRED } from '../../ui/forms/inputs';
import { DuplicateWarning } from './DuplicateWarning';

function IndustryInput(): ReactElement {
  const listed = useRead('GET /industries').data?.industries ?? [];
  // An imported customer may have one that is not on the list.
  const own = useRecordContext<Customer>()?.industry;
  const said = useFirmWords();
  const choices = choicesFrom(own && !listed.includes(own) ? [...listed, own] : listed, said);
  return <SelectInput source="industry" label={t('Industry')} choices={choices} parse={(value: string) => value} />;
}

function LanguageInput(): ReactElement {
  return (
    <SelectInput
      source="language"
      label={t('Language')}
      choices={choicesOf(LANGUAGE_NAMES)}
      defaultValue={useSession().firmLanguage}
      validate={REQUIRED}
      helperText={t('Of its quotes, authorizations and new assessments.')}
    />
  );
}

export function CustomerInputs(): ReactElement {
  return (
    <DeclaredInputs
      records={customerRecords}
      inputs={{ industry: IndustryInput, language: LanguageInput }}
      without={['status', 'aiAllowed']}
    />
  );
}

export function NewCustomerInputs({ asksPartner }: { asksPartner: boolean }): ReactElement {
  return (
    <>
      <CustomerInputs />
      {asksPartner && (
        <ReferenceInput source="vendorId" reference="partners" sort={{ field: 'name', order: 'ASC' }}>
          <AutocompleteInput
            label={t('Partner')}
            validate={REQUIRED}
            helperText={t('Choose Direct for a customer of your own.')}
          />
        </ReferenceInput>
      )}
      <DuplicateWarning />
    </>
  );
}
