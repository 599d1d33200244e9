import Icon from '@mui/icons-material/ExtensionOutlined';
import { lazy } from 'react';
import { INTEGRATORS } from '@contract/integrations';
import { ROLES } from '@contract/roles';
import { defineScreens, type PageScreen } from '../../ui/screens';

export const integrations = defineScreens({
  name: 'integrations',
  roles: INTEGRATORS,
  menu: { section: 'Manage', order: 70, label: 'Integrations', icon: Icon },
  list: lazy(() => import('./Catalog')),
  page: lazy(() => import('./IntegrationPage')),
});

export const integrationPages: PageScreen[] = [
  { path: 'oauth/callback', roles: INTEGRATORS, page: lazy(() => import('./ConsentCallback')) },
  { path: 'api', roles: ROLES, page: lazy(() => import('../../custom-pages/api/Reference')) },
];
