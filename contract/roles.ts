import { localized, t } from './i18n';

export const ACCOUNT_TYPES = ['staff', 'vendor', 'customer'] as const;
export type AccountType = (typeof ACCOUNT_TYPES)[number];

export const STAFF_ROLES = ['admin', 'manager', 'sales', 'engineer', 'proofreader'] as const;
export const VENDOR_ROLES = ['vendor-admin', 'vendor-member'] as const;
export const CUSTOMER_ROLES = ['customer-admin', 'customer-member'] as const;
export const ROLES = [...STAFF_ROLES, ...VENDOR_ROLES, ...CUSTOMER_ROLES] as const;
export type Role = (typeof ROLES)[number];

export const ROLES_BY_ACCOUNT_TYPE: Record<AccountType, readonly Role[]> = {
  staff: STAFF_ROLES,
  vendor: VENDOR_ROLES,
  customer: CUSTOMER_ROLES,
};

export const ADMIN_ROLE: Record<AccountType, Role> = {
  staff: 'admin',
  vendor: 'vendor-admin',
  customer: 'customer-admin',
};

/** Sales, or a user of the customer's vendor. */
export const SELLERS = ['sales', ...VENDOR_ROLES] as const;
/** Managers, and the engineers on a project. */
export const TEAM = ['manager', 'engineer'] as const;

export const ROLE_LABELS: Record<Role, string> = localized(() => ({
  admin: t('Admin'),
  manager: t('Manager'),
  sales: t('Sales'),
  engineer: t('Engineer'),
  proofreader: t('Proofreader'),
  'vendor-admin': t('Partner admin'),
  'vendor-member': t('Partner member'),
  'customer-admin': t('Customer admin'),
  'customer-member': t('Customer member'),
}));

export interface RoleHolder {
  roles: readonly Role[];
}

/** Whether one of these very roles is held. Most rules want `actsAs`. */
export function holdsRole(holder: RoleHolder, ...roles: readonly Role[]): boolean {
  return roles.some((role) => holder.roles.includes(role));
}

/** Like `holdsRole`, but the firm's admin stands in for every staff role. */
export function actsAs(holder: RoleHolder, ...roles: readonly Role[]): boolean {
  return holdsRole(holder, ...roles) || (holdsRole(holder, 'admin') && holdsRole({ roles }, ...STAFF_ROLES));
}
