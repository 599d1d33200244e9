import type { Severity } from '@contract/severity';
import { childOf, textIn, wholeText, type XmlFormat } from './xml';

/** PingCastle gives points and no severity, so these bands are ours. */
const byPoints = (points: number): Severity =>
  points >= 50 ? 'critical' : points >= 20 ? 'high' : points >= 10 ? 'medium' : points >= 1 ? 'low' : 'info';

export const pingCastleXml: XmlFormat = {
  format: 'pingcastle-xml',
  tool: 'pingcastle',
  root: 'HealthcheckData',
  records: {
    'HealthcheckData/DomainFQDN'({ text }, sink, _ancestors, glossary) {
      sink.host(text);
      glossary.set('', { title: '', severity: 'info', host: text.trim() });
    },
  },
  withGlossary: {
    'HealthcheckData/RiskRules/HealthcheckRiskRule'(rule, sink, _ancestors, glossary) {
      const [rationale, points] = [textIn(rule, 'Rationale'), textIn(rule, 'Points')];
      sink.observation({
        host: glossary.get('')?.host,
        ruleId: textIn(rule, 'RiskId'),
        title: rationale.replace(/: ?\d+\D{0,20}$/, ''),
        severity: byPoints(Number(points)),
        description: rationale,
        evidence: [`${textIn(rule, 'Category')}, ${points} points`, wholeText(childOf(rule, 'Details'))]
          .join('\n')
          .trim(),
      });
    },
  },
};
