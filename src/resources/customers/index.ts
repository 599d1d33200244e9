import Icon from '@mui/icons-material/BusinessOutlined';
import { lazy } from 'react';
import { ROLES, SELLERS, TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const customers = defineScreens({
  name: 'customers',
  roles: ROLES.filter((role) => role !== 'proofreader'),
  menu: { section: 'Business', order: 10, label: 'Customers', icon: Icon, roles: [...SELLERS, ...TEAM] },
  list: lazy(() => import('./CustomerList')),
  page: lazy(() => import('./CustomerPage')),
});
