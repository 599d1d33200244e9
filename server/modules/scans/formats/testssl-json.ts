import { textAt } from '../../../platform/loose-json';
import { byWord, cweIn, linksIn, type Sink } from './format';
import type { JsonFormat } from './json';

function readCheck(check: unknown, host: string, port: string, sink: Sink): void {
  // The rest are checks that passed, and its own troubles.
  const severity = byWord(textAt(check, 'severity'));
  if (severity === 'info') return;
  const ruleId = textAt(check, 'id');
  sink.observation({
    ...{ ruleId, severity, host, port },
    title: `TLS: ${ruleId.replaceAll('_', ' ')}`,
    evidence: textAt(check, 'finding'),
    references: linksIn(textAt(check, 'cve')),
    cwe: cweIn(textAt(check, 'cwe')),
  });
}

export const testsslJson: JsonFormat = {
  format: 'testssl-json',
  tool: 'testssl',
  keys: { object: ['scanResult'], array: ['finding'] },
  read: (file, sink) =>
    file.walk(
      file.isList
        ? {
            '$.*'(check) {
              const host = textAt(check, 'ip').split('/')[0] ?? '';
              sink.host(host);
              readCheck(check, host, textAt(check, 'port'), sink);
            },
          }
        : {
            '$.scanResult.*'(target) {
              const host = textAt(target, 'targetHost');
              sink.host(host);
              for (const check of Object.values(target ?? {}).flat())
                readCheck(check, host, textAt(target, 'port'), sink);
            },
          },
    ),
};
