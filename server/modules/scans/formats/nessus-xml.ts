import { SEVERITIES_ASCENDING } from '@contract/severity';
import { childrenOf, textIn, type XmlFormat } from './xml';

const HOST = 'NessusClientData_v2/Report/ReportHost';

export const nessusXml: XmlFormat = {
  format: 'nessus-xml',
  root: 'NessusClientData_v2',
  openings: { [HOST]: ({ attributes }, sink) => sink.host(attributes.name ?? '') },
  records: {
    [`${HOST}/ReportItem`](item, sink, ancestors) {
      const { pluginID = '', pluginName, severity, port = '0', protocol = 'tcp' } = item.attributes;
      const solution = textIn(item, 'solution');
      const cwe = textIn(item, 'cwe');
      sink.observation({
        ruleId: pluginID,
        title: pluginName || textIn(item, 'plugin_name') || `Nessus plugin ${pluginID}`,
        severity: SEVERITIES_ASCENDING[Number(severity)] ?? 'info',
        host: ancestors.at(-1)?.attributes.name ?? '',
        // Port 0 stands for the host as a whole.
        place: port === '0' ? '' : `${port}/${protocol}`,
        description: textIn(item, 'description') || textIn(item, 'synopsis'),
        remediation: solution.toLowerCase() === 'n/a' ? '' : solution,
        evidence: textIn(item, 'plugin_output'),
        references: [
          ...childrenOf(item, 'cve').map(({ text }) => text.trim()),
          ...textIn(item, 'see_also').split(/\s+/),
        ].filter(Boolean),
        cvssVector: textIn(item, 'cvss3_vector') || null,
        cwe: /^[1-9]\d{0,4}$/.test(cwe) ? Number(cwe) : null,
      });
    },
  },
};
