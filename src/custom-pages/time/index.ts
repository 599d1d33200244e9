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
      menu: { section: 'Planning', order: 30, label: t('Time'), icon: Icon },
      page: lazy(() => import('./Time')),
    },
  ],
});
