import { lazy } from 'react';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'imports',
    roles: ['admin'],
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./ImportList')),
    page: lazy(() => import('./ImportPage')),
  },
});
