import { lazy } from 'react';
import { t } from '@contract/i18n';
import { actsAs, TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

const isShown = ({ credentialCount }: Assessment, user: Parameters<typeof actsAs>[0]): boolean =>
  actsAs(user, ...TEAM) && typeof credentialCount === 'number';

export default defineScreens({
  resource: {
    name: 'notes',
    roles: TEAM,
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./NoteList')),
    page: lazy(() => import('./NotePage')),
  },
  tabs: [
    tabOn('assessments', {
      key: 'notes',
      label: t('Notebook'),
      order: 1,
      isShown,
      content: lazyExport(() => import('./Notebook'), 'NotebookTab'),
    }),
    tabOn('assessments', {
      key: 'log',
      label: t('Log'),
      order: 2,
      isShown,
      content: lazyExport(() => import('./ActivityLog'), 'ActivityLog'),
    }),
  ],
});
