import { byWord, cweIn, htmlAsText, linksIn, paragraphs, placeOfUrl } from './format';
import { childOf, textIn, type XmlElement, type XmlFormat } from './xml';

/** Every extension reports under this one type. */
const EXTENSION_TYPE = '134217728';

function messageIn(exchange: XmlElement | undefined, name: string): string {
  const message = childOf(exchange, name);
  return message?.attributes.base64 === 'true' ? Buffer.from(message.text, 'base64').toString() : (message?.text ?? '');
}

export const burpXml: XmlFormat = {
  format: 'burp-xml',
  tool: 'burp',
  root: 'issues',
  records: {
    'issues/issue'(issue, sink) {
      const [type, name, host, path, location] = ['type', 'name', 'host', 'path', 'location'].map((field) =>
        textIn(issue, field),
      ) as [string, string, string, string, string];
      const prose = (...fields: string[]): string =>
        paragraphs(...fields.map((field) => htmlAsText(textIn(issue, field))));
      const exchange = childOf(issue, 'requestresponse');
      sink.host(host);
      sink.observation({
        ruleId: type === EXTENSION_TYPE ? `${type} ${name}` : type,
        title: name,
        severity: byWord(textIn(issue, 'severity')),
        host,
        place: placeOfUrl(host + (location.startsWith(path) ? location : `${path} ${location}`.trim())),
        description: prose('issueBackground'),
        evidence: prose('issueDetail'),
        remediation: prose('remediationDetail', 'remediationBackground'),
        request: messageIn(exchange, 'request'),
        response: messageIn(exchange, 'response'),
        references: linksIn(textIn(issue, 'references')),
        cwe: cweIn(textIn(issue, 'vulnerabilityClassifications')),
      });
    },
  },
};
