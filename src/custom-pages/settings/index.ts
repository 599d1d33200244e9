import CompanyIcon from '@mui/icons-material/ApartmentOutlined';
import AdminIcon from '@mui/icons-material/TuneOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    { path: 'settings/user', label: t('Your account'), roles: ROLES, page: lazy(() => import('./UserSettings')) },
    {
      path: 'settings/company',
      roles: ['admin', 'vendor-admin', 'customer-admin'],
      menu: { section: 'Manage', order: 80, label: t('Company'), icon: CompanyIcon },
      page: lazy(() => import('./CompanySettings')),
    },
    {
      path: 'settings/admin',
      roles: ['admin'],
      menu: { section: 'Manage', order: 90, label: t('Admin settings'), icon: AdminIcon },
      page: lazy(() => import('./AdminSettings')),
    },
  ],
});
