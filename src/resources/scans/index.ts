import Icon from '@mui/icons-material/RadarOutlined';
import { lazy } from 'react';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'scans',
    roles: TEAM,
    menu: { section: 'Work', order: 50, label: 'Scans', icon: Icon },
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./ScanList')),
    page: lazy(() => import('./ScanPage')),
  },
});
