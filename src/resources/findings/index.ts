import Icon from '@mui/icons-material/BugReportOutlined';
import InsightsIcon from '@mui/icons-material/InsightsOutlined';
import { lazy } from 'react';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { ROLES } from '@contract/roles';
import { defineScreens, type PageScreen } from '../../ui/screens';

export const findings = defineScreens({
  name: 'findings',
  roles: ROLES.filter((role) => role !== 'sales'),
  menu: { section: 'Work', order: 30, label: 'Findings', icon: Icon },
  sort: { field: 'severity', order: 'DESC' },
  list: lazy(() => import('./FindingList')),
  page: lazy(() => import('./FindingPage')),
});

export const findingPages: PageScreen[] = [
  {
    path: 'insights',
    roles: RESULT_READERS,
    menu: { section: 'Work', order: 32, label: 'Insights', icon: InsightsIcon },
    page: lazy(() => import('./insights/InsightsPanel')),
  },
];
