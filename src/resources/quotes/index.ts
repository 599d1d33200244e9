import Icon from '@mui/icons-material/RequestQuoteOutlined';
import { lazy } from 'react';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const quotes = defineScreens({
  name: 'quotes',
  roles: [...SELLERS, 'manager', 'customer-admin'],
  menu: { section: 'Business', order: 30, label: 'Quotes', icon: Icon },
  sort: { field: 'createdAt', order: 'DESC' },
  list: lazy(() => import('./QuoteList')),
  page: lazy(() => import('./QuotePage')),
  create: lazy(() => import('./QuoteEditor')),
});
