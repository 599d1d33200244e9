import { lazy } from 'react';
import { t } from '@contract/i18n';
import { SELLERS } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [{ path: 'clauses', label: t('Reusable text'), roles: SELLERS, page: lazy(() => import('./ClauseList')) }],
});
