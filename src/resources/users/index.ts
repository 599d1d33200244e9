import Icon from '@mui/icons-material/GroupOutlined';
import { lazy } from 'react';
import { defineScreens } from '../../ui/screens';

export const users = defineScreens({
  name: 'users',
  roles: ['manager', 'sales', 'vendor-admin', 'customer-admin'],
  menu: { section: 'Manage', order: 10, label: 'Users', icon: Icon },
  page: lazy(() => import('./UserPage')),
  list: lazy(() => import('./UserList')),
});
