import ProofreadingIcon from '@mui/icons-material/SpellcheckOutlined';
import { lazy } from 'react';
import type { PageScreen } from '../../ui/screens';

export const workflowPages: PageScreen[] = [
  {
    path: 'workflows/proofreading',
    roles: ['proofreader', 'manager'],
    menu: { section: 'Writing', order: 30, label: 'Proofreading', icon: ProofreadingIcon },
    page: lazy(() => import('./Proofreading')),
  },
];
