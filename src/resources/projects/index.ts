import Icon from '@mui/icons-material/FolderOutlined';
import { lazy } from 'react';
import { ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const projects = defineScreens({
  name: 'projects',
  roles: ROLES.filter((role) => role !== 'proofreader'),
  menu: { section: 'Work', order: 10, label: 'Projects', icon: Icon },
  list: lazy(() => import('./ProjectList')),
  page: lazy(() => import('./ProjectPage')),
});
