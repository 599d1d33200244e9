import Icon from '@mui/icons-material/HandshakeOutlined';
import { lazy } from 'react';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const partners = defineScreens({
  name: 'partners',
  roles: [...SELLERS, 'manager'],
  menu: { section: 'Business', order: 20, label: 'Partners', icon: Icon, roles: ['sales', 'manager'] },
  list: lazy(() => import('./PartnerList')),
  page: lazy(() => import('./PartnerPage')),
});
