import { t } from '@contract/i18n';
import type { Session } from '@contract/schemas/auth';

export interface SettingsTab<Key extends string = string> {
  /** The `tab` in the address. */
  key: Key;
  label: string;
  /** The headings and labels on it that the search finds, worded as they are there. */
  holds?: string[];
}

export const SIGN_IN_SETTINGS = [
  t('Identity provider'),
  t('Provisioning by SCIM'),
  t('Passkeys'),
  t('Sign everyone out'),
];

export type AccountTab = 'profile' | 'security' | 'devices' | 'tokens' | 'mail';

export const ACCOUNT_TABS: SettingsTab<AccountTab>[] = [
  { key: 'profile', label: t('Profile'), holds: [t('Language'), t('Theme'), t('Picture')] },
  {
    key: 'security',
    label: t('Security'),
    holds: [
      t('Email address'),
      t('Password'),
      t('Passkeys'),
      t('Authenticator apps'),
      t('Recovery codes'),
      t('Delete your account'),
    ],
  },
  { key: 'devices', label: t('Devices') },
  { key: 'tokens', label: t('API tokens') },
  { key: 'mail', label: t('Mail') },
];

export type CompanyTab = 'details' | 'contacts' | 'deadlines' | 'branding' | 'domain' | 'sso' | 'delete';

const DETAILS = {
  staff: [t('Company name'), t('Time zone'), t('Currency')],
  vendor: [t('Company name'), t('Default markup, %')],
  customer: [t('Company name'), t('Share results with our partner'), t('Allow AI assistance')],
};

export function companyTabsFor({ accountType, confirmed }: Session['user']): SettingsTab<CompanyTab>[] {
  const isCustomer = accountType === 'customer';
  const isClient = accountType !== 'staff' && confirmed;
  const tabs: (SettingsTab<CompanyTab> | false)[] = [
    { key: 'details', label: t('Details'), holds: DETAILS[accountType] },
    isClient && { key: 'contacts', label: t('Contacts') },
    isClient && isCustomer && { key: 'deadlines', label: t('Deadlines') },
    !isCustomer && {
      key: 'branding',
      label: t('Branding'),
      holds: [t('Display name'), t('Color'), t('Support email'), t('Report footer'), t('Logo')],
    },
    accountType === 'vendor' && { key: 'domain', label: t('Domain') },
    isClient && { key: 'sso', label: t('Signing in'), holds: SIGN_IN_SETTINGS },
    isClient && { key: 'delete', label: isCustomer ? t('Export or delete') : t('Delete') },
  ];
  return tabs.filter((tab) => tab !== false);
}
