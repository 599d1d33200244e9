import Icon from '@mui/icons-material/RequestQuoteOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { actsAs, SELLERS } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'quotes',
    roles: [...SELLERS, 'manager', 'customer-admin'],
    menu: { section: 'Business', order: 30, label: t('Quotes'), icon: Icon },
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./QuoteList')),
    page: lazy(() => import('./QuotePage')),
    create: lazy(() => import('./QuoteEditor')),
  },
  tabs: [
    tabOn('customers', {
      key: 'quotes',
      label: t('Quotes'),
      order: 30,
      isShown: (_customer, user) => actsAs(user, ...SELLERS, 'manager', 'customer-admin'),
      count: (customer) => customer.quoteCount,
      content: lazyExport(() => import('./tabs'), 'CustomerQuotes'),
    }),
    tabOn('partners', {
      key: 'quotes',
      label: t('Pipeline'),
      order: 20,
      count: (vendor) => vendor.quoteCount,
      content: lazyExport(() => import('./tabs'), 'VendorQuotes'),
    }),
  ],
});
