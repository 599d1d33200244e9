import Icon from '@mui/icons-material/RadarOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'scans',
    roles: TEAM,
    menu: { section: 'Results', order: 50, label: t('Scans'), icon: Icon },
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./ScanList')),
    page: lazy(() => import('./ScanPage')),
  },
});
