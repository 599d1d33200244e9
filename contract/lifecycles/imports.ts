import { localized, t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { labelsOf } from '../words/values';

export const IMPORT_STATUSES = ['queued', 'running', 'ready', 'done', 'failed'] as const;
export const IMPORT_STATUS_LABELS = localized(() => ({
  ...labelsOf(IMPORT_STATUSES),
  ready: t('Ready to import'),
  done: t('Imported'),
}));

export const IMPORT_FORMAT_LABELS = localized(
  () =>
    ({
      'pwndoc-library': t('PwnDoc library'),
      'sysreptor-templates': t('SysReptor templates'),
      'ghostwriter-csv': t('Ghostwriter library'),
      spreadsheet: t('Spreadsheet of templates'),
      'sallyport-library': t('Sallyport library'),
      'sysreptor-project': t('SysReptor projects'),
      'ghostwriter-report': t('Ghostwriter report'),
      'pwndoc-audit': t('PwnDoc audit'),
      'plextrac-report': t('PlexTrac report'),
      'dradis-project': t('Dradis project'),
      'sallyport-project': t('Sallyport project'),
      'wstg-json': t('OWASP WSTG'),
      'asvs-csv': t('OWASP ASVS'),
      'asvs-json': t('OWASP ASVS'),
      'masvs-yaml': t('OWASP MASVS'),
      'mastg-markdown': t('OWASP MASTG'),
    }) as const,
);
export type ImportFormat = keyof typeof IMPORT_FORMAT_LABELS;

export const importLifecycle = defineLifecycle('import', IMPORT_STATUSES, () => ({
  commit: { from: ['ready'], to: 'queued', who: ['admin'], done: t('imported::move') },
  undo: { from: ['done'], to: 'ready', who: ['admin'], done: t('undone::move') },
  delete: { from: ['ready', 'failed'], who: ['admin'], done: t('discarded::move') },
}));
