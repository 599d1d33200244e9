import { byScore, linksIn } from './format';
import { childOf, descendantsOf, wholeText, type XmlElement, type XmlFormat } from './xml';

export const nexposeXml: XmlFormat = {
  format: 'nexpose-xml',
  tool: 'nexpose',
  root: 'NexposeReport',
  records: {
    'NexposeReport/VulnerabilityDefinitions/vulnerability'(rule, _sink, _ancestors, glossary) {
      const { id = '', title = '', cvssScore = '' } = rule.attributes;
      glossary.set(id.toLowerCase(), {
        title,
        severity: byScore(cvssScore) ?? 'info',
        description: wholeText(childOf(rule, 'description')),
        remediation: wholeText(childOf(rule, 'solution')),
        references: linksIn(wholeText(childOf(rule, 'references'))),
      });
    },
  },
  withGlossary: {
    'NexposeReport/nodes/node'(node, sink, _ancestors, glossary) {
      const host = node.attributes.address ?? '';
      sink.host(host);
      const holders = [childOf(node, 'tests'), ...descendantsOf(node, 'endpoint')] as (XmlElement | undefined)[];
      for (const holder of holders) {
        const { port, protocol } = holder?.attributes ?? {};
        for (const test of descendantsOf(holder, 'test')) {
          // It also lists the tests that passed or did not run.
          if (!/^(vulnerable|potential)/.test(test.attributes.status ?? '')) continue;
          const ruleId = test.attributes.id?.toLowerCase() ?? '';
          const rule = glossary.get(ruleId) ?? { title: ruleId, severity: 'info' };
          sink.observation({ ...rule, ruleId, host, port, protocol, evidence: wholeText(test) });
        }
      }
    },
  },
};
