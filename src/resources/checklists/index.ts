import { lazy } from 'react';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'checklists',
    roles: TEAM,
    list: lazy(() => import('./ChecklistList')),
    page: lazy(() => import('./ChecklistPage')),
  },
});
