import type { ReactElement } from 'react';
import { InputRow, Text } from '../ui/forms/inputs';

export function CompanyInputs(): ReactElement {
  return (
    <>
      <InputRow>
        <Text source="contactName" label="Contact name" />
        <Text source="contactEmail" label="Contact email" type="email" />
      </InputRow>
      <InputRow>
        <Text source="contactPhone" label="Phone" type="tel" />
        <Text source="website" label="Website" />
      </InputRow>
      <Text source="address" label="Address" multiline />
      <InputRow>
        <Text source="legalName" label="Legal name" />
        <Text source="taxId" label="Tax ID" />
      </InputRow>
      <Text source="billingEmail" label="Billing email" type="email" />
    </>
  );
}
