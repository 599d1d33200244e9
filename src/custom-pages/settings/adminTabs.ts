import { lazy, type ComponentType } from 'react';
import { t } from '@contract/i18n';

export interface AdminTab {
  /** The `tab` in the address. */
  key: string;
  label: string;
  /** Give it through `lazy`. */
  page: ComponentType;
}

/** The tabs of `/app/settings/admin`, in order. */
export const ADMIN_TABS: AdminTab[] = [
  { key: 'rules', label: t('Rules'), page: lazy(() => import('./admin/Rules')) },
  { key: 'catalog', label: t('Services'), page: lazy(() => import('../../resources/catalog/CatalogTab')) },
  { key: 'plans', label: t('Plans'), page: lazy(() => import('../../resources/catalog/PlansTab')) },
  { key: 'reports', label: t('Reports'), page: lazy(() => import('./admin/reports/ReportSettings')) },
  { key: 'fields', label: t('Finding fields'), page: lazy(() => import('./admin/reports/FindingFields')) },
  { key: 'lists', label: t('Lists'), page: lazy(() => import('./admin/NameLists')) },
  { key: 'mail', label: t('Mail'), page: lazy(() => import('./admin/MailSettings')) },
  { key: 'ai', label: 'AI', page: lazy(() => import('../ai/settings/AiSettings')) },
  { key: 'jobs', label: t('Failed jobs'), page: lazy(() => import('./admin/FailedJobs')) },
  { key: 'sso', label: t('Signing in'), page: lazy(() => import('./company/SingleSignOn')) },
  { key: 'connections', label: t('Connections'), page: lazy(() => import('./admin/Connections')) },
  { key: 'history', label: t('History'), page: lazy(() => import('../../ui/history/History')) },
  { key: 'audit', label: t('Audit log'), page: lazy(() => import('./admin/AuditLog')) },
  { key: 'deleted', label: t('Deleted companies'), page: lazy(() => import('./admin/DeletedCompanies')) },
];
