import { at, listAt, textAt } from '../../../platform/loose-json';
import { byWord, cweIn, htmlAsText, linksIn, paragraphs, placeOfUrl } from './format';
import type { JsonFormat } from './json';
import { childOf, descendantsOf, textIn, wholeText, type XmlFormat } from './xml';

export const acunetixXml: XmlFormat = {
  format: 'acunetix-xml',
  tool: 'acunetix',
  root: 'ScanGroup',
  records: {
    'ScanGroup/Scan'(scan, sink) {
      const host = textIn(scan, 'StartURL');
      const port = /^:\d+/.exec(placeOfUrl(host))?.[0] ?? '';
      sink.host(host);
      for (const item of descendantsOf(childOf(scan, 'ReportItems'), 'ReportItem')) {
        const prose = (...names: string[]): string =>
          paragraphs(...names.map((name) => htmlAsText(textIn(item, name))));
        const [path, parameter] = [textIn(item, 'Affects'), textIn(item, 'Parameter')];
        sink.observation({
          host,
          ruleId: textIn(item, 'Name'),
          title: textIn(item, 'Name'),
          severity: byWord(textIn(item, 'Severity')),
          place: [path.startsWith('/') ? port + path : path, parameter && `[${parameter}]`].filter(Boolean).join(' '),
          description: prose('Description', 'Impact', 'DetailedInformation'),
          remediation: prose('Recommendation'),
          evidence: prose('Details'),
          request: textIn(childOf(item, 'TechnicalDetails'), 'Request'),
          response: textIn(childOf(item, 'TechnicalDetails'), 'Response'),
          references: linksIn(['CVEList', 'References'].map((name) => wholeText(childOf(item, name))).join(' ')),
          cvssVector: textIn(childOf(item, 'CVSS3'), 'Descriptor'),
          cwe: cweIn(wholeText(childOf(item, 'CWEList'))),
        });
      }
    },
  },
};

/** Acunetix 360 and Netsparker write the same. */
export const invictiJson: JsonFormat = {
  format: 'invicti-json',
  tool: 'invicti',
  keys: { object: ['Generated', 'Target'] },
  read: (file, sink) =>
    file.walk({
      '$.Target': (target) => sink.host(textAt(target, 'Url')),
      '$.Vulnerabilities.*'(result) {
        const prose = (...names: string[]): string =>
          paragraphs(...names.map((name) => htmlAsText(textAt(result, name))));
        const attacked = listAt(result, 'HttpRequest', 'Parameters').filter((each) => at(each, 'Vulnerable') === true);
        const facts = listAt(result, 'ExtraInformation').map(
          (each) => `${textAt(each, 'Name')}: ${textAt(each, 'Value')}`,
        );
        sink.observation({
          host: textAt(result, 'Url'),
          ruleId: textAt(result, 'Type'),
          title: textAt(result, 'Name'),
          severity: byWord(textAt(result, 'Severity')),
          place: [placeOfUrl(textAt(result, 'Url')), ...attacked.map((each) => `[${textAt(each, 'Name')}]`)].join(' '),
          description: prose('Description', 'Impact'),
          remediation: prose('RemedialProcedure', 'RemedialActions'),
          evidence: paragraphs(facts.join('\n'), prose('ProofOfConcept')),
          request: textAt(result, 'HttpRequest', 'Content'),
          response: textAt(result, 'HttpResponse', 'Content'),
          references: linksIn(
            `${textAt(result, 'RemedyReferences')} ${textAt(result, 'ExternalReferences')}`.replaceAll("'", '"'),
          ),
          cvssVector:
            textAt(result, 'Classification', 'Cvss31', 'Vector') || textAt(result, 'Classification', 'Cvss', 'Vector'),
          cwe: cweIn(textAt(result, 'Classification', 'Cwe')),
        });
      },
    }),
};
