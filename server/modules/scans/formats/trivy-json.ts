import { t } from '@contract/i18n';
import { listAt, textAt, textsAt } from '../../../platform/loose-json';
import { byWord, cweIn, paragraphs, type RawObservation, type Sink } from './format';
import type { JsonFormat } from './json';

type Reading = Omit<RawObservation, 'severity'>;

/** For each list of a result, how to read an entry. `place` is added to the result's target. */
const KINDS: Record<string, (field: (...keys: string[]) => string) => Reading | undefined> = {
  Vulnerabilities: (field) => ({
    ruleId: field('VulnerabilityID'),
    title: [field('VulnerabilityID'), field('Title')].filter(Boolean).join(': '),
    place: field('PkgName'),
    evidence: `${field('PkgName')} ${field('InstalledVersion')}`,
    remediation:
      field('FixedVersion') &&
      t('Update {value} to {value2}.', { value: field('PkgName'), value2: field('FixedVersion') }),
    cvssVector: field('CVSS', 'nvd', 'V3Vector'),
  }),
  Secrets: (field) => ({
    ruleId: field('RuleID'),
    title: field('Title'),
    place: field('StartLine'),
    evidence: field('Match'),
  }),
  Licenses: (field) => ({
    ruleId: field('Name'),
    title: `License ${field('Name')}`,
    place: field('PkgName') || field('FilePath'),
  }),
  Misconfigurations: (field) =>
    (field('Status') || 'FAIL') === 'FAIL'
      ? {
          ruleId: field('ID'),
          title: field('Title'),
          place: field('CauseMetadata', 'StartLine'),
          evidence: field('Message'),
          remediation: field('Resolution'),
        }
      : undefined,
};

function readResult(result: unknown, sink: Sink): void {
  const target = textAt(result, 'Target');
  sink.covered(target);
  for (const [kind, read] of Object.entries(KINDS)) {
    for (const entry of listAt(result, kind)) {
      const reading = read((...keys) => textAt(entry, ...keys));
      if (!reading) continue;
      sink.observation({
        ...reading,
        target,
        place: [target, reading.place].filter(Boolean).join(': '),
        severity: byWord(textAt(entry, 'Severity')),
        description: paragraphs(textAt(entry, 'Description')),
        references: [...textsAt(entry, 'PrimaryURL'), ...textsAt(entry, 'References')],
        cwe: cweIn(textsAt(entry, 'CweIDs').join()),
      });
    }
  }
}

export const trivyJson: JsonFormat = {
  format: 'trivy-json',
  tool: 'trivy',
  keys: { object: ['ArtifactName', 'ArtifactType', 'ClusterName', 'Results'], array: ['Target'] },
  read(file, sink) {
    const onResult = (result: unknown): void => readResult(result, sink);
    // An old report is a bare list of results. In one of a cluster, each resource has its own.
    const paths = file.isList
      ? ['$.*']
      : [
          '$.Results.*',
          ...['Resources', 'Vulnerabilities', 'Misconfigurations'].map((list) => `$.${list}.*.Results.*`),
        ];
    return file.walk(Object.fromEntries(paths.map((path) => [path, onResult])));
  },
};
