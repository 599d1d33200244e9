import Icon from '@mui/icons-material/DnsOutlined';
import { lazy } from 'react';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'assets',
    roles: [...TEAM, ...CUSTOMER_ROLES],
    menu: { section: 'Work', order: 45, label: 'Assets', icon: Icon },
    list: lazy(() => import('./AssetList')),
    page: lazy(() => import('./AssetPage')),
  },
});
