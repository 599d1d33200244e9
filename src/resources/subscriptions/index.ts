import Icon from '@mui/icons-material/AutorenewOutlined';
import { lazy } from 'react';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const subscriptions = defineScreens({
  name: 'subscriptions',
  roles: [...SELLERS, 'manager', 'customer-admin'],
  menu: { section: 'Business', order: 40, label: 'Subscriptions', icon: Icon },
  sort: { field: 'endsOn', order: 'ASC' },
  list: lazy(() => import('./SubscriptionList')),
  page: lazy(() => import('./SubscriptionPage')),
});
