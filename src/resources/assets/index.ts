import Icon from '@mui/icons-material/DnsOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'assets',
    roles: [...TEAM, ...CUSTOMER_ROLES],
    menu: { section: 'Results', order: 40, label: t('Assets'), icon: Icon },
    list: lazy(() => import('./AssetList')),
    page: lazy(() => import('./AssetPage')),
  },
});
