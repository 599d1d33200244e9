import Icon from '@mui/icons-material/BugReportOutlined';
import { lazy } from 'react';
import { ROLES, TEAM } from '@contract/roles';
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
    path: 'ai/editor/findings/:id',
    roles: [...TEAM, 'proofreader'],
    page: lazy(async () => ({ default: (await import('./FindingEditor')).EditFinding })),
  },
  {
    path: 'ai/editor/pentests/:id/findings/new',
    roles: TEAM,
    page: lazy(async () => ({ default: (await import('./FindingEditor')).NewFinding })),
  },
];
