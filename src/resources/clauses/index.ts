import { lazy } from 'react';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [{ path: 'clauses', roles: SELLERS, page: lazy(() => import('./ClauseList')) }],
});
