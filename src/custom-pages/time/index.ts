import Icon from '@mui/icons-material/ScheduleOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    {
      path: 'time',
      roles: TEAM,
      menu: { section: 'Work', order: 7, label: t('Time'), icon: Icon },
      page: lazy(() => import('./Time')),
    },
  ],
});
