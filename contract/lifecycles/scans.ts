import { localized, t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { TEAM } from '../roles';
import { labelsOf } from '../words/values';

export const SCAN_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export const SCAN_STATUS_LABELS = labelsOf(SCAN_STATUSES);

export const SCAN_FORMAT_LABELS = {
  'nmap-xml': 'Nmap XML',
  'nessus-xml': 'Nessus XML',
  'nessus-csv': 'Nessus CSV',
  'burp-xml': 'Burp XML',
  'zap-xml': 'ZAP XML',
  'zap-json': 'ZAP JSON',
  'nuclei-json': 'Nuclei JSON',
  'nuclei-jsonl': 'Nuclei JSON Lines',
  'openvas-xml': 'OpenVAS XML',
  'openvas-csv': 'OpenVAS CSV',
  sarif: 'SARIF',
  'trivy-json': 'Trivy JSON',
  'masscan-json': 'Masscan JSON',
  'qualys-vm-xml': 'Qualys VM XML',
  'qualys-was-xml': 'Qualys WAS XML',
  'nexpose-xml': 'Nexpose XML',
  'acunetix-xml': 'Acunetix XML',
  'invicti-json': 'Invicti JSON',
  'nikto-xml': 'Nikto XML',
  'nikto-json': 'Nikto JSON',
  'testssl-json': 'testssl.sh JSON',
  'prowler-ocsf': 'Prowler OCSF',
  'scoutsuite-js': 'ScoutSuite results',
  'pingcastle-xml': 'PingCastle XML',
  'mobsf-json': 'MobSF JSON',
  csv: 'CSV',
} as const;
export type ScanFormat = keyof typeof SCAN_FORMAT_LABELS;
export const readableScans = (): string =>
  t(
    'Nmap, Masscan, Nessus, Qualys, Nexpose, OpenVAS, Burp, ZAP, Acunetix, Invicti, Nuclei, Nikto, testssl.sh, Prowler, ScoutSuite, PingCastle, MobSF, SARIF, Trivy, CSV and XLSX files',
  );

/** What the columns of a CSV file from any other tool can be matched to. */
export const SCAN_COLUMNS = localized(
  () =>
    [
      { name: 'title', label: t('Title'), required: true, aliases: ['name', 'issue', 'finding', 'vulnerability'] },
      { name: 'severity', label: t('Severity or score'), required: false, aliases: ['risk', 'cvss', 'score'] },
      {
        name: 'host',
        label: t('Host or URL'),
        required: false,
        aliases: ['hostname', 'ip', 'ipaddress', 'url', 'target', 'asset'],
      },
      { name: 'place', label: t('Port or path'), required: false, aliases: ['port', 'path'] },
      { name: 'ruleId', label: t('Rule ID'), required: false, aliases: ['rule', 'pluginid'] },
      { name: 'description', label: t('Description'), required: false, aliases: ['details'] },
      { name: 'remediation', label: t('Remediation'), required: false, aliases: ['solution', 'recommendation'] },
      { name: 'evidence', label: t('Evidence'), required: false, aliases: ['output', 'proof'] },
    ] as const,
);

export const SCAN_PROFILE_LABELS = localized(
  () =>
    ({
      web: t('Web ports, with versions'),
      common: t('The 1,000 commonest TCP ports, with versions'),
      full: t('All TCP ports, with versions'),
    }) as const,
);
export type ScanProfile = keyof typeof SCAN_PROFILE_LABELS;

export const scanLifecycle = defineLifecycle('scan', SCAN_STATUSES, () => ({
  cancel: { from: ['queued', 'running'], to: 'cancelled', who: TEAM, done: t('cancelled::move') },
  matchColumns: { from: ['failed'], to: 'queued', who: TEAM, done: t('read again::move') },
  promote: { from: ['done'], who: TEAM, done: t('triaged::move') },
}));

export const OBSERVATION_STATUSES = ['new', 'promoted', 'dismissed'] as const;
export const OBSERVATION_STATUS_LABELS = localized(() => ({ ...labelsOf(OBSERVATION_STATUSES), new: t('To triage') }));

/** How an observation stands against the project's earlier scans. */
export const OBSERVATION_CHANGES = ['new', 'still', 'gone'] as const;
export const OBSERVATION_CHANGE_LABELS = localized(() => ({ new: t('New'), still: t('Still there'), gone: t('Gone') }));
