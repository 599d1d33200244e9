import Icon from '@mui/icons-material/FactCheckOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { ROLES } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'assessments',
    roles: ROLES,
    menu: { section: 'Work', order: 20, label: t('Assessments'), icon: Icon },
    sort: { field: 'startsOn', order: 'DESC' },
    list: lazy(() => import('./AssessmentList')),
    page: lazy(() => import('./AssessmentPage')),
  },
  tabs: [
    tabOn('customers', {
      key: 'assessments',
      label: t('Assessments'),
      order: 20,
      count: (customer) => customer.assessmentCount,
      content: lazyExport(() => import('./tabs'), 'CustomerAssessments'),
    }),
  ],
});
