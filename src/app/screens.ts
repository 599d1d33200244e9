import { lazy } from 'react';
import type { Role } from '@contract/roles';
import { aiPages } from '../custom-pages/ai';
import { deskPages } from '../custom-pages/desk';
import { settingsPages } from '../custom-pages/settings';
import { chatPages, chats } from '../chat';
import { workflowPages } from '../custom-pages/workflows';
import { alerts } from '../resources/alerts';
import { assessments } from '../resources/assessments';
import { assets } from '../resources/assets';
import { customers } from '../resources/customers';
import { findingPages, findings } from '../resources/findings';
import { integrationPages, integrations } from '../resources/integrations';
import { partners, statementPage } from '../resources/partners';
import { projects } from '../resources/projects';
import { quotes } from '../resources/quotes';
import { retests } from '../resources/retests';
import { scans } from '../resources/scans';
import { invoicingPages, subscriptions } from '../resources/subscriptions';
import { users } from '../resources/users';
import type { PageScreen, ResourceScreens } from '../ui/screens';

export const Home = lazy(() => import('../custom-pages/home/Home'));

export const RESOURCES: ResourceScreens[] = [
  alerts,
  assessments,
  assets,
  chats,
  customers,
  findings,
  integrations,
  partners,
  projects,
  quotes,
  retests,
  scans,
  subscriptions,
  users,
];

export const PAGES: PageScreen[] = [
  ...aiPages,
  ...chatPages,
  ...deskPages,
  ...findingPages,
  ...integrationPages,
  ...settingsPages,
  ...workflowPages,
  ...invoicingPages,
  statementPage,
];

export function rolesOf(nameOrPath: string): readonly Role[] | undefined {
  return (RESOURCES.find(({ name }) => name === nameOrPath) ?? PAGES.find(({ path }) => path === nameOrPath))?.roles;
}
