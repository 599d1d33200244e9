import { lazy, type ComponentType } from 'react';

export interface AdminTab {
  /** The `tab` in the address. */
  key: string;
  label: string;
  /** Give it through `lazy`. */
  page: ComponentType;
}

/** The tabs of `/app/settings/admin`, in order. */
export const ADMIN_TABS: AdminTab[] = [
  { key: 'rules', label: 'Rules', page: lazy(() => import('./admin/Rules')) },
  { key: 'catalog', label: 'Services', page: lazy(() => import('../../resources/catalog/CatalogTab')) },
  { key: 'plans', label: 'Plans', page: lazy(() => import('../../resources/catalog/PlansTab')) },
  { key: 'reports', label: 'Reports', page: lazy(() => import('./admin/reports/ReportSettings')) },
  { key: 'fields', label: 'Finding fields', page: lazy(() => import('./admin/reports/FindingFields')) },
  { key: 'lists', label: 'Lists', page: lazy(() => import('./admin/NameLists')) },
  { key: 'mail', label: 'Mail', page: lazy(() => import('./admin/MailSettings')) },
  { key: 'ai', label: 'AI', page: lazy(() => import('../ai/settings/AiSettings')) },
  { key: 'jobs', label: 'Failed jobs', page: lazy(() => import('./admin/FailedJobs')) },
  { key: 'sso', label: 'Signing in', page: lazy(() => import('./company/SingleSignOn')) },
  { key: 'connections', label: 'Connections', page: lazy(() => import('./admin/Connections')) },
  { key: 'history', label: 'History', page: lazy(() => import('../../ui/history/History')) },
  { key: 'audit', label: 'Audit log', page: lazy(() => import('./admin/AuditLog')) },
  { key: 'deleted', label: 'Deleted companies', page: lazy(() => import('./admin/DeletedCompanies')) },
];
