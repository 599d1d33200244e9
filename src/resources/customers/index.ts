import Icon from '@mui/icons-material/BusinessOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { ROLES, SELLERS, TEAM } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'customers',
    roles: ROLES.filter((role) => role !== 'proofreader'),
    menu: { section: 'Business', order: 10, label: t('Customers'), icon: Icon, roles: [...SELLERS, ...TEAM] },
    list: lazy(() => import('./CustomerList')),
    page: lazy(() => import('./CustomerPage')),
  },
  pages: [
    { path: 'duplicates', label: t('Likely duplicates'), roles: ['admin'], page: lazy(() => import('./Duplicates')) },
  ],
  tabs: [
    tabOn('partners', {
      key: 'customers',
      label: t('Customers'),
      order: 10,
      count: (vendor) => vendor.customerCount,
      content: lazyExport(() => import('./tabs'), 'VendorCustomers'),
    }),
  ],
});
