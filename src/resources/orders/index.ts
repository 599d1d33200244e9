import Icon from '@mui/icons-material/ReceiptLongOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'orders',
    roles: SELLERS,
    sort: { field: 'soldOn', order: 'DESC' },
    list: lazy(() => import('./OrderList')),
    page: lazy(() => import('./OrderPage')),
  },
  pages: [
    {
      path: 'invoicing',
      roles: ['sales'],
      menu: { section: 'Finance', order: 10, label: t('Invoicing'), icon: Icon },
      page: lazy(() => import('./Invoicing')),
    },
  ],
});
