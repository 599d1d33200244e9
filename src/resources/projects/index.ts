import Icon from '@mui/icons-material/FolderOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { ROLES } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'projects',
    roles: ROLES.filter((role) => role !== 'proofreader'),
    menu: { section: 'Work', order: 10, label: t('Projects'), icon: Icon },
    list: lazy(() => import('./ProjectList')),
    page: lazy(() => import('./ProjectPage')),
  },
  tabs: [
    tabOn('customers', {
      key: 'projects',
      label: t('Projects'),
      order: 10,
      count: (customer) => customer.projectCount,
      content: lazyExport(() => import('./tabs'), 'CustomerProjects'),
    }),
  ],
});
