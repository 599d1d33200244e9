import { lazy } from 'react';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    { path: 'ai/projects/:id', roles: RESULT_READERS, page: lazy(() => import('./reader/ProjectBriefing')) },
    {
      path: 'ai/findings/:id',
      roles: [...RESULT_READERS, 'proofreader'],
      page: lazy(() => import('./reader/ExplainedFinding')),
    },
  ],
});
