import { t } from '@contract/i18n';
import { ADMIN_ROLE, holdsRole } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';
import type { Destination } from '../../ui/byName';
import { ADMIN_GROUPS } from './adminTabs';
import { ACCOUNT_TABS, companyTabsFor, type SettingsTab } from './tabs';

/** `state` goes with the address, and tells the page which setting to show. */
export type Setting = Destination & { state?: { setting: string } };

function settingsOn(path: string, title: string, tabs: SettingsTab[]): Setting[] {
  return tabs.flatMap(({ key, label, holds = [] }) => {
    const to = `/app/settings/${path}?tab=${key}`;
    const single = holds.map((setting) => ({ label: setting, within: [title, label], to, state: { setting } }));
    return [{ label, within: [title], to }, ...single];
  });
}

/** Each tab of this person's settings, and each setting on it. */
export function settingsFor(user: Session['user']): Setting[] {
  const adminTabs = holdsRole(user, 'admin') ? ADMIN_GROUPS.flatMap(({ tabs }) => tabs) : [];
  const companyTabs = holdsRole(user, ADMIN_ROLE[user.accountType]) ? companyTabsFor(user) : [];
  return [
    ...settingsOn('admin', t('Admin settings'), adminTabs),
    ...settingsOn('company', t('Company'), companyTabs),
    ...settingsOn('user', t('Your account'), ACCOUNT_TABS),
  ];
}
