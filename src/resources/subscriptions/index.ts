import Icon from '@mui/icons-material/AutorenewOutlined';
import InvoiceIcon from '@mui/icons-material/ReceiptLongOutlined';
import { lazy } from 'react';
import { SELLERS } from '@contract/roles';
import { defineScreens, type PageScreen } from '../../ui/screens';

export const subscriptions = defineScreens({
  name: 'subscriptions',
  roles: [...SELLERS, 'manager', 'customer-admin'],
  menu: { section: 'Business', order: 40, label: 'Subscriptions', icon: Icon },
  sort: { field: 'endsOn', order: 'ASC' },
  list: lazy(() => import('./SubscriptionList')),
  page: lazy(() => import('./SubscriptionPage')),
  create: lazy(() => import('./NewSubscription')),
});

const invoicing = { roles: ['sales'], page: lazy(() => import('./Invoicing')) } as const;

export const invoicingPages: PageScreen[] = [
  { ...invoicing, path: 'invoicing', menu: { section: 'Business', order: 50, label: 'Invoicing', icon: InvoiceIcon } },
  { ...invoicing, path: 'invoicing/done' },
];
