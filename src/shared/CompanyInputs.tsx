import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { InputRow, Text } from '../ui/forms/inputs';

export function CompanyInputs(): ReactElement {
  return (
    <>
      <InputRow>
        <Text source="contactName" label={t('Contact name')} />
        <Text source="contactEmail" label={t('Contact email')} type="email" />
      </InputRow>
      <InputRow>
        <Text source="contactPhone" label={t('Phone')} type="tel" />
        <Text source="website" label={t('Website')} />
      </InputRow>
      <Text source="address" label={t('Address')} multiline />
      <InputRow>
        <Text source="legalName" label={t('Legal name')} />
        <Text source="taxId" label={t('Tax ID')} />
      </InputRow>
      <Text source="billingEmail" label={t('Billing email')} type="email" />
    </>
  );
}
