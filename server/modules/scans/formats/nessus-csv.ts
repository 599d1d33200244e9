import type { CsvFormat } from './csv';
import { byWord, linksIn } from './format';

// Tenable's newer export names its columns as its API does.
const RULE = ['Plugin ID', 'Plugin', 'definition.id'];
const HOST = ['Host', 'IP Address', 'asset.display_ipv4_address', 'asset.name'];

export const nessusCsv: CsvFormat = {
  format: 'nessus-csv',
  tool: 'nessus',
  headers: [RULE, ['Risk', 'Severity'], HOST],
  read(row, sink) {
    const host = row(...HOST) || row('asset.name');
    const vector = row('CVSS3 Vector', 'CVSS V3 Vector', 'definition.cvss3.base_vector');
    // Such as a row of units that someone has put under the header.
    if (!host && !row(...RULE)) return;
    sink.host(host);
    sink.observation({
      ruleId: row(...RULE),
      title: row('Name', 'Plugin Name', 'definition.name'),
      severity: byWord(row('Risk', 'Severity')),
      host,
      port: row('Port'),
      protocol: row('Protocol'),
      description: row('Description', 'definition.description') || row('Synopsis', 'definition.synopsis'),
      remediation: row('Solution', 'definition.solution'),
      evidence: row('Plugin Output', 'Plugin Text', 'output'),
      references: linksIn(`${row('CVE', 'definition.cve')} ${row('See Also', 'definition.see_also')}`),
      cvssVector: vector,
    });
  },
};
