import type { CsvFormat } from './csv';
import { byScore, byWord, linksIn, paragraphs, type Sink } from './format';
import { childOf, childrenOf, textIn, type XmlElement, type XmlFormat } from './xml';

function readResult(result: XmlElement, sink: Sink): void {
  const nvt = childOf(result, 'nvt');
  // `summary=…|insight=…|solution=…`
  const tags = new Map(
    textIn(nvt, 'tags')
      .split(/\|(?=[a-z_]+=)/)
      .map((tag) => [tag.split('=', 1)[0], tag.slice(tag.indexOf('=') + 1).trim()]),
  );
  const host = childOf(result, 'host')?.text.trim().split(/\s/)[0] ?? '';
  // `443/tcp`, `general/tcp`, or `https (443/tcp)` in old reports.
  const [, port, protocol] = /(\d+)\/(\w+)/.exec(textIn(result, 'port').slice(0, 100)) ?? [];
  sink.host(host);
  sink.observation({
    ...{ host, port, protocol },
    ruleId: nvt?.attributes.oid ?? '',
    title: textIn(result, 'name') || textIn(nvt, 'name'),
    severity: byScore(textIn(result, 'severity')) ?? byWord(textIn(result, 'threat')),
    description: paragraphs(tags.get('summary'), tags.get('insight'), tags.get('impact')),
    remediation: textIn(nvt, 'solution') || tags.get('solution'),
    evidence: textIn(result, 'description'),
    references: linksIn(
      [textIn(nvt, 'cve'), ...childrenOf(childOf(nvt, 'refs'), 'ref').map(({ attributes }) => attributes.id)].join(' '),
    ),
    cvssVector: tags.get('cvss_base_vector'),
  });
}

export const openvasXml: XmlFormat = {
  format: 'openvas-xml',
  tool: 'openvas',
  root: 'report',
  proof: ['report/report', 'report/results'],
  records: { 'report/report/results/result': readResult, 'report/results/result': readResult },
};

/** As `gvm-cli` wraps it. */
export const openvasResponse: XmlFormat = {
  ...openvasXml,
  root: 'get_reports_response',
  proof: ['get_reports_response/report'],
  records: Object.fromEntries(
    Object.keys(openvasXml.records).map((path) => [`get_reports_response/${path}`, readResult]),
  ),
};

export const openvasCsv: CsvFormat = {
  format: 'openvas-csv',
  tool: 'openvas',
  headers: [['NVT OID'], ['IP']],
  read(row, sink) {
    sink.host(row('IP'));
    sink.observation({
      ruleId: row('NVT OID'),
      title: row('NVT Name'),
      severity: byScore(row('CVSS')) ?? byWord(row('Severity')),
      host: row('IP'),
      port: row('Port'),
      protocol: row('Port Protocol'),
      description: paragraphs(row('Summary'), row('Vulnerability Insight'), row('Impact')),
      remediation: row('Solution'),
      evidence: row('Specific Result'),
      references: linksIn(`${row('CVEs')} ${row('Other References').replaceAll(',', ' ')}`),
    });
  },
};
