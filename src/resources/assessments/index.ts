import Icon from '@mui/icons-material/FactCheckOutlined';
import { lazy } from 'react';
import { ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export const assessments = defineScreens({
  name: 'assessments',
  roles: ROLES,
  menu: { section: 'Work', order: 20, label: 'Assessments', icon: Icon },
  sort: { field: 'startsOn', order: 'DESC' },
  list: lazy(() => import('./AssessmentList')),
  page: lazy(() => import('./AssessmentPage')),
});
