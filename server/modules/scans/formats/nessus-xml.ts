import { byDigit, cweIn, linksIn } from './format';
import { childrenOf, textIn, type XmlFormat } from './xml';

const HOST = 'NessusClientData_v2/Report/ReportHost';

export const nessusXml: XmlFormat = {
  format: 'nessus-xml',
  tool: 'nessus',
  root: 'NessusClientData_v2',
  openings: { [HOST]: ({ attributes }, sink) => sink.host(attributes.name ?? '') },
  records: {
    [`${HOST}/ReportItem`](item, sink, ancestors) {
      const { pluginID = '', pluginName, severity = '', port, protocol, svc_name: service } = item.attributes;
      sink.observation({
        ...{ port, protocol, service },
        ruleId: pluginID,
        title: pluginName || textIn(item, 'plugin_name'),
        severity: byDigit(severity),
        host: ancestors.at(-1)?.attributes.name,
        description: textIn(item, 'description') || textIn(item, 'synopsis'),
        remediation: textIn(item, 'solution'),
        evidence: textIn(item, 'plugin_output'),
        references: [...childrenOf(item, 'cve').map(({ text }) => text.trim()), ...linksIn(textIn(item, 'see_also'))],
        cvssVector: textIn(item, 'cvss3_vector'),
        cwe: cweIn(textIn(item, 'cwe')),
      });
    },
  },
};
