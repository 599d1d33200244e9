import type { Severity } from '@contract/severity';
import { at, textAt, textsAt } from '../../../platform/loose-json';
import { byWord, htmlAsText, linksIn, paragraphs } from './format';
import type { JsonFormat } from './json';

export const prowlerOcsf: JsonFormat = {
  format: 'prowler-ocsf',
  tool: 'prowler',
  keys: { array: ['status_code'] },
  read: (file, sink) =>
    file.walk({
      '$.*'(record) {
        const target = `${textAt(record, 'cloud', 'provider')} ${textAt(record, 'cloud', 'account', 'uid')}`;
        sink.covered(target);
        // `status` is its state in a workflow, and not the result.
        if (textAt(record, 'status_code') !== 'FAIL') return;
        const links = [...textsAt(record, 'remediation', 'references'), textAt(record, 'unmapped', 'related_url')];
        sink.observation({
          target,
          ruleId: textAt(record, 'metadata', 'event_code'),
          title: textAt(record, 'finding_info', 'title'),
          severity: byWord(textAt(record, 'severity')),
          place: ['uid', 'region']
            .map((name) => textAt(record, 'resources', 0, name))
            .join(' ')
            .trim(),
          description: paragraphs(textAt(record, 'finding_info', 'desc'), textAt(record, 'risk_details')),
          remediation: textAt(record, 'remediation', 'desc'),
          evidence: textAt(record, 'status_detail'),
          references: linksIn(links.join(' ')),
        });
      },
    }),
};

const SCOUT_LEVELS = new Map<string, Severity>([
  ['danger', 'high'],
  ['warning', 'medium'],
]);

export const scoutSuite: JsonFormat = {
  format: 'scoutsuite-js',
  tool: 'scoutsuite',
  keys: { object: ['last_run', 'provider_code'] },
  async read(file, sink) {
    let target = '';
    await file.walk({ '$.account_id': (id) => (target = textAt(id)) });
    sink.covered(target);
    await file.walk({
      '$.services'(services) {
        const rules = Object.values(services ?? {}).flatMap((service) => Object.entries(at(service, 'findings') ?? {}));
        for (const [ruleId, rule] of rules) {
          const shared = {
            ...{ target, ruleId, title: textAt(rule, 'description'), references: textsAt(rule, 'references') },
            severity: SCOUT_LEVELS.get(textAt(rule, 'level')) ?? 'info',
            description: htmlAsText(textAt(rule, 'rationale')),
            remediation: htmlAsText(textAt(rule, 'remediation')),
          };
          for (const place of textsAt(rule, 'items')) sink.observation({ ...shared, place });
        }
      },
    });
  },
};
