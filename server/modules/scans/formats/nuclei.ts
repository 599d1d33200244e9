import { at, textAt, textsAt } from '../../../platform/loose-json';
import { byWord, cweIn, paragraphs, placeOfUrl, type Sink } from './format';
import type { JsonFormat } from './json';

// Nuclei renamed its fields during version 2.
const ID_KEYS = ['template-id', 'templateID'];

function readRecord(record: unknown, sink: Sink): void {
  if (at(record, 'matcher-status') === false) return;
  const field = (...names: string[]): string => names.map((name) => textAt(record, name)).find(Boolean) ?? '';
  const [matcher, matched, host] = [
    field('matcher-name', 'matcher_name'),
    field('matched-at', 'matched', 'host'),
    field('host', 'matched-at', 'matched'),
  ];
  const info = at(record, 'info');
  sink.host(host);
  sink.observation({
    ruleId: [field(...ID_KEYS), matcher].filter(Boolean).join(':'),
    title: [textAt(info, 'name'), matcher].filter(Boolean).join(': '),
    severity: byWord(textAt(info, 'severity')),
    host,
    ...(matched.includes('://') ? { place: placeOfUrl(matched) } : { port: /[^:]:(\d+)$/.exec(matched)?.[1] }),
    description: paragraphs(textAt(info, 'description'), textAt(info, 'impact')),
    remediation: textAt(info, 'remediation'),
    evidence: paragraphs(textsAt(record, 'extracted-results').join('\n'), field('curl-command')),
    request: field('request'),
    response: field('response'),
    references: [
      ...textsAt(info, 'classification', 'cve-id').map((id) => id.toUpperCase()),
      ...textsAt(info, 'reference'),
    ],
    cvssVector: textAt(info, 'classification', 'cvss-metrics'),
    cwe: cweIn(textsAt(info, 'classification', 'cwe-id').join()),
  });
}

export const nucleiJson: JsonFormat = {
  format: 'nuclei-json',
  tool: 'nuclei',
  keys: { array: ID_KEYS },
  read: (file, sink) => file.walk({ '$.*': (record) => readRecord(record, sink) }),
};

export const nucleiJsonLines: JsonFormat = {
  format: 'nuclei-jsonl',
  tool: 'nuclei',
  keys: { object: ID_KEYS },
  read: (file, sink) => file.lines((record) => readRecord(record, sink)),
};
