import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { InvitedCustomer } from '@contract/schemas/auth';
import { AuthField, AuthForm } from './AuthForm';

const FIELDS = {
  legalName: t('Legal name'),
  website: t('Website'),
  address: t('Address'),
  contactPhone: t('Phone'),
  taxId: t('Tax ID'),
  billingEmail: t('Billing email'),
} as const;

interface CompanyStepProps {
  customer: InvitedCustomer;
  industries: string[];
  invitation: string;
  submit: (values: object) => Promise<void>;
}

export function CompanyStep({ customer, industries, invitation, submit }: CompanyStepProps): ReactElement {
  return (
    <AuthForm
      title={t('Join {customer}', { customer: customer.name })}
      text={t('{invitation} As its first admin, check your company’s details. You can change them later.', {
        invitation,
      })}
      submitLabel={t('Save and continue')}
      submit={submit}
    >
      <AuthField name="name" label={t('Company name')} defaultValue={customer.name} required />
      <AuthField
        name="industry"
        label={t('Industry')}
        defaultValue={customer.industry}
        select
        slotProps={{ select: { native: true } }}
      >
        {[...new Set(['', customer.industry, ...industries])].map((industry) => (
          <option key={industry}>{industry}</option>
        ))}
      </AuthField>
      {Object.entries(FIELDS).map(([name, label]) => (
        <AuthField
          key={name}
          name={name}
          label={label}
          defaultValue={customer[name as keyof typeof FIELDS]}
          multiline={name === 'address'}
        />
      ))}
    </AuthForm>
  );
}
