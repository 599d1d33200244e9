import PassagesIcon from '@mui/icons-material/SubjectOutlined';
import DeskIcon from '@mui/icons-material/EditNoteOutlined';
import TemplatesIcon from '@mui/icons-material/LibraryBooksOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

const WRITERS = [...TEAM, 'proofreader'] as const;

export default defineScreens({
  pages: [
    {
      path: 'ai/editor',
      roles: TEAM,
      menu: { section: 'Writing', order: 10, label: t('Writing desk'), icon: DeskIcon },
      page: lazy(() => import('./DeskProjects')),
    },
    { path: 'ai/editor/projects/:id', roles: TEAM, page: lazy(() => import('./DeskProject')) },
    { path: 'ai/editor/pentests/:id', roles: WRITERS, page: lazy(() => import('./ReportEditor')) },
    { path: 'ai/editor/pentests/:id/findings/new', roles: TEAM, page: lazy(() => import('./NewFinding')) },
    { path: 'ai/editor/findings/:id', roles: WRITERS, page: lazy(() => import('./FindingEditor')) },
    {
      path: 'ai/editor/finding-templates',
      roles: WRITERS,
      menu: { section: 'Writing', order: 20, label: t('Templates'), icon: TemplatesIcon },
      page: lazy(() => import('./templates/TemplateList')),
    },
    {
      path: 'ai/editor/passages',
      roles: WRITERS,
      menu: { section: 'Writing', order: 25, label: t('Passages'), icon: PassagesIcon },
      page: lazy(() => import('./templates/Passages')),
    },
    { path: 'ai/editor/finding-templates/:id', roles: WRITERS, page: lazy(() => import('./templates/TemplateEditor')) },
  ],
  places: [
    {
      resource: 'findingtemplates',
      label: t('Templates'),
      roles: ['manager', 'engineer', 'proofreader'],
      list: '/app/ai/editor/finding-templates',
      page: (id) => `/app/ai/editor/finding-templates/${id}`,
    },
  ],
});
