import Icon from '@mui/icons-material/BugReportOutlined';
import InsightsIcon from '@mui/icons-material/InsightsOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { FIXERS, RESULT_READERS } from '@contract/lifecycles/findings';
import { actsAs, ROLES } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'findings',
    roles: ROLES.filter((role) => role !== 'sales'),
    menu: { section: 'Results', order: 10, label: t('Findings'), icon: Icon },
    sort: { field: 'severity', order: 'DESC' },
    list: lazy(() => import('./FindingList')),
    page: lazy(() => import('./FindingPage')),
  },
  pages: [
    {
      path: 'insights',
      roles: RESULT_READERS,
      menu: { section: 'Results', order: 30, label: t('Insights'), icon: InsightsIcon },
      page: lazy(() => import('./insights/InsightsPanel')),
    },
  ],
  tabs: [
    tabOn('customers', {
      key: 'deadlines',
      label: t('Deadlines'),
      order: 72,
      isShown: (_customer, user) => actsAs(user, 'manager'),
      content: lazyExport(() => import('./FixDeadlines'), 'FixDeadlines'),
    }),
    tabOn('customers', {
      key: 'insights',
      label: t('Insights'),
      order: 70,
      isShown: ({ shareResults }, user) => actsAs(user, ...(shareResults ? RESULT_READERS : FIXERS)),
      content: lazyExport(() => import('./tabs'), 'CustomerInsights'),
    }),
  ],
});
