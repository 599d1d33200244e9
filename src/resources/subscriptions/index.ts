import Icon from '@mui/icons-material/AutorenewOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { actsAs, SELLERS } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'subscriptions',
    roles: [...SELLERS, 'manager', 'customer-admin'],
    menu: { section: 'Business', order: 40, label: t('Subscriptions'), icon: Icon },
    sort: { field: 'endsOn', order: 'ASC' },
    list: lazy(() => import('./SubscriptionList')),
    page: lazy(() => import('./SubscriptionPage')),
    create: lazy(() => import('./NewSubscription')),
  },
  tabs: [
    tabOn('customers', {
      key: 'subscriptions',
      label: t('Subscriptions'),
      order: 40,
      isShown: (_customer, user) => actsAs(user, ...SELLERS, 'manager', 'customer-admin'),
      count: (customer) => customer.subscriptionCount,
      content: lazyExport(() => import('./tabs'), 'CustomerSubscriptions'),
    }),
  ],
});
