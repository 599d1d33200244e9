import type { AssetType } from './schemas/assets';

export const ASSET_TYPE_LABELS: Record<AssetType, string> = {
  host: 'Host',
  network: 'Network',
  domain: 'Domain',
  'web-app': 'Web app',
  api: 'API',
  'mobile-app': 'Mobile app',
  'cloud-account': 'Cloud account',
  repository: 'Repository',
};

export const REPORT_FORMAT_LABELS = { pdf: 'PDF', docx: 'Word' } as const;
export const FILE_FORMAT_LABELS = { ...REPORT_FORMAT_LABELS, xlsx: 'Excel', csv: 'CSV', json: 'JSON' } as const;
export const VARIANT_LABELS = {
  report: 'Report',
  summary: 'Executive summary',
  retest: 'Retest report',
  tracker: 'Remediation tracker',
  export: 'Data export',
  attestation: 'Letter of attestation',
} as const;

export const CRITICALITY_LABELS = { critical: 'Critical', high: 'High', medium: 'Medium', low: 'Low' };
