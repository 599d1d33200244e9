import type { CsvFormat } from './csv';
import { byWord, linksIn } from './format';

export const nessusCsv: CsvFormat = {
  format: 'nessus-csv',
  tool: 'nessus',
  headers: [
    ['Plugin ID', 'Plugin'],
    ['Risk', 'Severity'],
    ['Host', 'IP Address'],
  ],
  read(row, sink) {
    const host = row('Host', 'IP Address');
    const vector = row('CVSS3 Vector', 'CVSS V3 Vector');
    sink.host(host);
    sink.observation({
      ruleId: row('Plugin ID', 'Plugin'),
      title: row('Name', 'Plugin Name'),
      severity: byWord(row('Risk', 'Severity')),
      host,
      port: row('Port'),
      protocol: row('Protocol'),
      description: row('Description') || row('Synopsis'),
      remediation: row('Solution'),
      evidence: row('Plugin Output', 'Plugin Text'),
      references: linksIn(`${row('CVE')} ${row('See Also')}`),
      cvssVector: vector.replace(/^AV:/, 'CVSS:3.1/AV:'),
    });
  },
};
