import Icon from '@mui/icons-material/ReplayOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { FIXERS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'retests',
    roles: FIXERS,
    menu: { section: 'Results', order: 20, label: t('Retests'), icon: Icon, roles: TEAM },
    sort: { field: 'dueOn', order: 'ASC' },
    list: lazy(() => import('./RetestQueue')),
  },
});
