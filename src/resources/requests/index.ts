import { lazy } from 'react';
import { t } from '@contract/i18n';
import { actsAs, SELLERS } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'requests',
    roles: [...SELLERS, 'manager', 'customer-admin'],
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./RequestList')),
    page: lazy(() => import('./RequestPage')),
  },
  pages: [
    {
      path: 'ask-for-a-test',
      label: t('Ask for a test'),
      roles: ['customer-admin'],
      page: lazy(() => import('./NewRequest')),
    },
  ],
  tabs: [
    tabOn('customers', {
      key: 'requests',
      label: t('Requests'),
      order: 28,
      isShown: (_customer, user) => actsAs(user, ...SELLERS, 'manager'),
      content: lazyExport(() => import('./CustomerRequests'), 'CustomerRequests'),
    }),
  ],
});
