import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import type { z } from 'zod';
import { t } from '@contract/i18n';
import type { CompanyDetails } from '@contract/schemas/company';
import { Facts } from '../ui/Facts';

export function CompanyFacts({ company }: { company: Partial<z.infer<typeof CompanyDetails>> }): ReactElement {
  const { contactName, contactEmail, contactPhone, address, website, legalName, taxId, billingEmail } = company;
  return (
    <>
      <Facts
        title={t('Contact')}
        facts={{
          [t('Name')]: contactName,
          [t('Email')]: contactEmail && <Link href={`mailto:${contactEmail}`}>{contactEmail}</Link>,
          [t('Phone')]: contactPhone,
          [t('Address')]: address,
          [t('Website')]: website,
        }}
      />
      <Facts
        title={t('Billing')}
        facts={{ [t('Legal name')]: legalName, [t('Tax ID')]: taxId, [t('Email')]: billingEmail }}
      />
    </>
  );
}
