import Icon from '@mui/icons-material/GroupOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'users',
    roles: ['manager', 'sales', 'vendor-admin', 'customer-admin'],
    menu: { section: 'Manage', order: 10, label: t('Users'), icon: Icon },
    page: lazy(() => import('./UserPage')),
    list: lazy(() => import('./UserList')),
  },
  tabs: [
    tabOn('customers', {
      key: 'users',
      label: t('Users'),
      order: 50,
      isShown: ({ can }) => can.includes('invite'),
      count: (customer) => customer.userCount,
      content: lazyExport(() => import('./tabs'), 'CustomerUsers'),
    }),
    tabOn('partners', {
      key: 'users',
      label: t('Users'),
      order: 40,
      isShown: ({ isHouse }, user) => !isHouse && actsAs(user, 'manager', 'sales', 'vendor-admin'),
      count: (vendor) => vendor.userCount,
      content: lazyExport(() => import('./tabs'), 'VendorUsers'),
    }),
  ],
});
