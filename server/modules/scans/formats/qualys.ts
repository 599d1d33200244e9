import { SEVERITIES_ASCENDING, type Severity } from '@contract/severity';
import { cweIn, htmlAsText, linksIn, paragraphs, placeOfUrl, type RawObservation, type Sink } from './format';
import { childOf, descendantsOf, textIn, wholeText, type Glossary, type XmlElement, type XmlFormat } from './xml';

/** Qualys counts from 1 to 5. */
const byLevel = (level = ''): Severity => SEVERITIES_ASCENDING[Number(level) - 1] ?? 'info';

function ruleOf(entry: XmlElement): Omit<RawObservation, 'ruleId'> {
  const prose = (...names: string[]): string =>
    paragraphs(...names.map((name) => htmlAsText(textIn(entry, name))).filter((text) => text !== 'N/A'));
  return {
    title: textIn(entry, 'TITLE'),
    severity: byLevel(textIn(entry, 'SEVERITY') || entry.attributes.severity),
    description: prose('THREAT', 'DIAGNOSIS', 'DESCRIPTION', 'IMPACT', 'CONSEQUENCE'),
    remediation: prose('SOLUTION'),
    references: linksIn(
      ['CVE_ID_LIST', 'VENDOR_REFERENCE_LIST'].map((name) => wholeText(childOf(entry, name))).join(' '),
    ),
    cvssVector: /\(([^()]*)\)/.exec(textIn(childOf(entry, 'CVSS3_SCORE'), 'CVSS3_BASE'))?.[1],
    cwe: cweIn(textIn(entry, 'CWE')),
  };
}

const define = (entry: XmlElement, _sink: Sink, _ancestors: XmlElement[], glossary: Glossary): void =>
  void glossary.set(textIn(entry, 'QID'), ruleOf(entry));

function resultOf(result: XmlElement, glossary: Glossary, isInformation: boolean): RawObservation {
  const ruleId = textIn(result, 'QID');
  const rule = glossary.get(ruleId) ?? { title: `QID ${ruleId}`, severity: 'info' };
  return { ...rule, ruleId, severity: isInformation ? 'info' : rule.severity };
}

export const qualysAssetReport: XmlFormat = {
  format: 'qualys-vm-xml',
  tool: 'qualys',
  root: 'ASSET_DATA_REPORT',
  records: { 'ASSET_DATA_REPORT/GLOSSARY/VULN_DETAILS_LIST/VULN_DETAILS': define },
  withGlossary: {
    'ASSET_DATA_REPORT/HOST_LIST/HOST'(element, sink, _ancestors, glossary) {
      const host = textIn(element, 'IP');
      sink.host(host);
      for (const result of descendantsOf(element, 'VULN_INFO')) {
        sink.observation({
          ...resultOf(result, glossary, textIn(result, 'TYPE') === 'Ig'),
          ...{ host, port: textIn(result, 'PORT'), protocol: textIn(result, 'PROTOCOL') },
          service: textIn(result, 'SERVICE'),
          evidence: textIn(result, 'RESULT'),
        });
      }
    },
  },
};

export const qualysScan: XmlFormat = {
  format: 'qualys-vm-xml',
  tool: 'qualys',
  root: 'SCAN',
  records: {
    'SCAN/IP'(element, sink) {
      const host = element.attributes.value ?? '';
      sink.host(host);
      for (const { attributes, children } of descendantsOf(element, 'CAT')) {
        for (const result of children.filter(({ name }) => ['VULN', 'PRACTICE', 'INFO', 'SERVICE'].includes(name))) {
          sink.observation({
            ...ruleOf(result),
            ...(['INFO', 'SERVICE'].includes(result.name) && { severity: 'info' }),
            ...{ host, port: attributes.port, protocol: attributes.protocol },
            ruleId: result.attributes.number ?? '',
            evidence: textIn(result, 'RESULT'),
          });
        }
      }
    },
  },
};

function decoded(element: XmlElement | undefined): string {
  const text = element?.text.trim() ?? '';
  return element?.attributes.base64 === 'true' ? Buffer.from(text, 'base64').toString() : text;
}

function readWebResult(result: XmlElement, sink: Sink, _ancestors: XmlElement[], glossary: Glossary): void {
  const [url, parameter] = [textIn(result, 'URL'), textIn(result, 'PARAM')];
  const payloads = childOf(result, 'PAYLOADS')?.children ?? [];
  const [request, response] = [childOf(payloads[0], 'REQUEST'), childOf(payloads[0], 'RESPONSE')];
  const headers = descendantsOf(request, 'HEADER').map((each) => `${textIn(each, 'key')}: ${textIn(each, 'value')}`);
  sink.host(url);
  sink.observation({
    ...resultOf(result, glossary, result.name === 'INFORMATION_GATHERED'),
    host: url || glossary.get('')?.host,
    place: [url && placeOfUrl(url), parameter && `[${parameter}]`].filter(Boolean).join(' '),
    evidence: paragraphs(
      ...payloads.map((each) => textIn(each, 'PAYLOAD').replace(/^N\/A$/, '')),
      decoded(childOf(response, 'EVIDENCE')),
      decoded(childOf(result, 'DATA')),
    ),
    request:
      request &&
      paragraphs(
        [`${textIn(request, 'METHOD')} ${textIn(request, 'URL')}`, ...headers].join('\n'),
        textIn(request, 'BODY'),
      ),
    response: decoded(childOf(response, 'CONTENTS')),
  });
}

export const qualysWas: XmlFormat = {
  format: 'qualys-was-xml',
  tool: 'qualys',
  root: 'WAS_SCAN_REPORT',
  records: {
    'WAS_SCAN_REPORT/GLOSSARY/QID_LIST/QID': define,
    'WAS_SCAN_REPORT/APPENDIX/WEBAPP/URL'({ text }, sink, _ancestors, glossary) {
      sink.host(text);
      // For the results that name no URL.
      glossary.set('', { title: '', severity: 'info', host: text.trim() });
    },
  },
  withGlossary: Object.fromEntries(
    ['VULNERABILITY', 'SENSITIVE_CONTENT', 'INFORMATION_GATHERED'].map((kind) => [
      `WAS_SCAN_REPORT/RESULTS/${kind}_LIST/${kind}`,
      readWebResult,
    ]),
  ),
};
