import AdminIcon from '@mui/icons-material/TuneOutlined';
import { lazy } from 'react';
import type { PageScreen } from '../../ui/screens';

export const settingsPages: PageScreen[] = [
  {
    path: 'settings/admin',
    roles: ['admin'],
    menu: { section: 'Manage', order: 90, label: 'Admin settings', icon: AdminIcon },
    page: lazy(() => import('./AdminSettings')),
  },
];
