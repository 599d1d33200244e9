import { lazy } from 'react';
import { ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'alerts',
    roles: ROLES,
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./Inbox')),
  },
});
