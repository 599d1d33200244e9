import { lazy, type ComponentType } from 'react';
import { t } from '@contract/i18n';
import { SIGN_IN_SETTINGS, type SettingsTab } from './tabs';

type AdminTab = SettingsTab & { page: ComponentType };

/** The tabs of `/app/settings/admin`, in order. */
export const ADMIN_GROUPS: { label: string; tabs: [AdminTab, ...AdminTab[]] }[] = [
  {
    label: t('General::settings'),
    tabs: [
      {
        key: 'rules',
        label: t('Rules'),
        holds: [
          t('Deadlines'),
          t('Days until a retest is due'),
          t('Days that a risk stays accepted'),
          t('Two-person rule'),
          t('The firm’s language'),
          t('Your legal name and address'),
          t('Hours in a day'),
          t('Public holidays'),
          t('Accounting'),
          t('Days to pay'),
          t('Sales account'),
          t('Tax code, with tax'),
          t('Tax code, without tax'),
          t('Chat'),
          t('Minutes to wait'),
          t('Retention'),
          t('Months to keep an archived customer'),
          t('Let companies sign up'),
          t('Refuse breached passwords'),
        ],
        page: lazy(() => import('./admin/Rules')),
      },
      {
        key: 'lists',
        label: t('Lists'),
        holds: [t('Industries'), t('Finding categories')],
        page: lazy(() => import('./admin/NameLists')),
      },
      {
        key: 'sso',
        label: t('Signing in'),
        holds: SIGN_IN_SETTINGS,
        page: lazy(() => import('./company/SingleSignOn')),
      },
    ],
  },
  {
    label: t('Catalog::settings'),
    tabs: [
      {
        key: 'catalog',
        label: t('Services'),
        page: lazy(() => import('../../resources/catalog/CatalogTab')),
      },
      { key: 'plans', label: t('Plans'), page: lazy(() => import('../../resources/catalog/PlansTab')) },
    ],
  },
  {
    label: t('Reporting::settings'),
    tabs: [
      {
        key: 'reports',
        label: t('Reports'),
        holds: [t('Report types'), t('Designs'), t('Fonts')],
        page: lazy(() => import('./admin/reports/ReportSettings')),
      },
      { key: 'fields', label: t('Finding fields'), page: lazy(() => import('./admin/reports/FindingFields')) },
    ],
  },
  {
    label: t('Outside services'),
    tabs: [
      {
        key: 'mail',
        label: t('Mail'),
        holds: [t('Mail server'), t('Sender'), t('Send a test mail')],
        page: lazy(() => import('./admin/MailSettings')),
      },
      {
        key: 'ai',
        label: 'AI',
        holds: [t('Model'), t('What is sent'), t('House style'), t('Words to avoid'), t('Daily caps')],
        page: lazy(() => import('../ai/settings/AiSettings')),
      },
      {
        key: 'connections',
        label: t('Connections'),
        holds: [t('OAuth apps'), t('Partner portal')],
        page: lazy(() => import('./admin/Connections')),
      },
      { key: 'jobs', label: t('Failed jobs'), page: lazy(() => import('./admin/FailedJobs')) },
    ],
  },
  {
    label: t('Oversight::settings'),
    tabs: [
      { key: 'history', label: t('History'), page: lazy(() => import('../../ui/history/History')) },
      { key: 'audit', label: t('Audit log'), page: lazy(() => import('./admin/AuditLog')) },
      { key: 'deleted', label: t('Deleted companies'), page: lazy(() => import('./admin/DeletedCompanies')) },
    ],
  },
];
