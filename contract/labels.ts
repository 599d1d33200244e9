import { localized, t } from './i18n';
import type { AssetType } from './schemas/assets';

export const ASSET_TYPE_LABELS: Record<AssetType, string> = localized(() => ({
  host: t('Host'),
  network: t('Network'),
  domain: t('Domain'),
  'web-app': t('Web app'),
  api: 'API',
  'mobile-app': t('Mobile app'),
  'cloud-account': t('Cloud account'),
  repository: t('Repository'),
}));

export const REPORT_FORMAT_LABELS = { pdf: 'PDF', docx: 'Word' } as const;
export const FILE_FORMAT_LABELS = { ...REPORT_FORMAT_LABELS, xlsx: 'Excel', csv: 'CSV', json: 'JSON' } as const;
export const VARIANT_LABELS = localized(
  () =>
    ({
      report: t('Report'),
      summary: t('Executive summary'),
      retest: t('Retest report'),
      tracker: t('Remediation tracker'),
      export: t('Data export'),
      attestation: t('Letter of attestation'),
    }) as const,
);

export const CRITICALITY_LABELS = localized(() => ({
  critical: t('Critical'),
  high: t('High'),
  medium: t('Medium'),
  low: t('Low'),
}));
