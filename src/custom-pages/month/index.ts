import Icon from '@mui/icons-material/AccountBalanceOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    {
      path: 'month',
      roles: ['manager', 'sales'],
      menu: { section: 'Finance', order: 20, label: t('The month'), icon: Icon, showsCosts: true },
      page: lazy(() => import('./Month')),
    },
  ],
});
