import Icon from '@mui/icons-material/ExtensionOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { INTEGRATORS } from '@contract/integrations';
import { ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'integrations',
    roles: INTEGRATORS,
    menu: { section: 'Manage', order: 70, label: t('Integrations'), icon: Icon },
    list: lazy(() => import('./Catalog')),
    page: lazy(() => import('./IntegrationPage')),
  },
  pages: [
    { path: 'oauth/callback', roles: INTEGRATORS, page: lazy(() => import('./ConsentCallback')) },
    { path: 'api', label: t('API reference'), roles: ROLES, page: lazy(() => import('./api-reference/Reference')) },
  ],
});
