import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import type { z } from 'zod';
import type { CompanyDetails } from '@contract/schemas/company';
import { Facts } from '../ui/Facts';

export function CompanyFacts({ company }: { company: Partial<z.infer<typeof CompanyDetails>> }): ReactElement {
  const { contactName, contactEmail, contactPhone, address, website, legalName, taxId, billingEmail } = company;
  return (
    <>
      <Facts
        title="Contact"
        facts={{
          Name: contactName,
          Email: contactEmail && <Link href={`mailto:${contactEmail}`}>{contactEmail}</Link>,
          Phone: contactPhone,
          Address: address,
          Website: website,
        }}
      />
      <Facts title="Billing" facts={{ 'Legal name': legalName, 'Tax ID': taxId, Email: billingEmail }} />
    </>
  );
}
