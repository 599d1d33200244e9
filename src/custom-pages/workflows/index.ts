import CalendarIcon from '@mui/icons-material/CalendarMonthOutlined';
import ProofreadingIcon from '@mui/icons-material/SpellcheckOutlined';
import BoardIcon from '@mui/icons-material/ViewKanbanOutlined';
import { createElement, lazy } from 'react';
import { Navigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { BOARD_ROLES } from '@contract/work-board';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    {
      path: 'workflows/projectmanagement',
      roles: BOARD_ROLES,
      menu: { section: 'Planning', order: 10, label: t('Project management'), icon: BoardIcon },
      page: () => createElement(Navigate, { to: '/app/workflows/projectmanagement/quoted', replace: true }),
    },
    { path: 'workflows/projectmanagement/:tab', roles: BOARD_ROLES, page: lazy(() => import('./ProjectManagement')) },
    {
      path: 'workflows/calendar',
      roles: TEAM,
      menu: { section: 'Planning', order: 20, label: t('Calendar'), icon: CalendarIcon },
      page: lazy(() => import('./calendar/Calendar')),
    },
    {
      path: 'workflows/capacity',
      roles: BOARD_ROLES,
      label: t('Capacity'),
      page: lazy(() => import('./capacity/Capacity')),
    },
    {
      path: 'workflows/proofreading',
      roles: ['proofreader', 'manager'],
      menu: { section: 'Writing', order: 15, label: t('Proofreading'), icon: ProofreadingIcon },
      page: lazy(() => import('./Proofreading')),
    },
  ],
});
