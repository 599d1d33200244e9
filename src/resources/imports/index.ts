import Icon from '@mui/icons-material/MoveToInboxOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'imports',
    roles: ['admin'],
    menu: { section: 'Manage', order: 75, label: t('Move in'), icon: Icon },
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./ImportList')),
    page: lazy(() => import('./ImportPage')),
  },
});
