import { defineLifecycle } from '../lifecycle';
import { labelsOf } from '../text';

export const IMPORT_STATUSES = ['queued', 'running', 'ready', 'done', 'failed'] as const;
export const IMPORT_STATUS_LABELS = { ...labelsOf(IMPORT_STATUSES), ready: 'Ready to import', done: 'Imported' };

export const IMPORT_FORMAT_LABELS = {
  'pwndoc-library': 'PwnDoc library',
  'sysreptor-templates': 'SysReptor templates',
  'ghostwriter-csv': 'Ghostwriter library',
  spreadsheet: 'Spreadsheet of templates',
  'sallyport-library': 'Sallyport library',
  'sysreptor-project': 'SysReptor projects',
  'ghostwriter-report': 'Ghostwriter report',
  'pwndoc-audit': 'PwnDoc audit',
  'plextrac-report': 'PlexTrac report',
  'dradis-project': 'Dradis project',
  'sallyport-project': 'Sallyport project',
  'wstg-json': 'OWASP WSTG',
  'asvs-csv': 'OWASP ASVS',
  'asvs-json': 'OWASP ASVS',
  'masvs-yaml': 'OWASP MASVS',
  'mastg-markdown': 'OWASP MASTG',
} as const;
export type ImportFormat = keyof typeof IMPORT_FORMAT_LABELS;

export const importLifecycle = defineLifecycle('import', IMPORT_STATUSES, {
  commit: { from: ['ready'], to: 'queued', who: ['admin'], done: 'imported' },
  undo: { from: ['done'], to: 'ready', who: ['admin'], done: 'undone' },
  delete: { from: ['ready', 'failed'], who: ['admin'], done: 'discarded' },
});
