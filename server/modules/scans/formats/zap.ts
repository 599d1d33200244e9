import { listAt, textAt } from '../../../platform/loose-json';
import { byDigit, cweIn, htmlAsText, linksIn, paragraphs, placeOfUrl, type Sink } from './format';
import type { JsonFormat } from './json';
import { childOf, childrenOf, textIn, type XmlFormat } from './xml';

/** A field's text. XML spells `request-header` without its hyphen. */
type Fields = (name: string) => string;

function readAlert(alert: Fields, instances: Fields[], siteHost: string, sink: Sink): void {
  const shared = {
    // One plugin can raise several alerts, such as 10055-4 and 10055-5.
    ruleId: alert('alertRef') || alert('pluginid'),
    title: alert('name') || alert('alert'),
    severity: byDigit(alert('riskcode')),
    description: htmlAsText(alert('desc')),
    remediation: htmlAsText(alert('solution')),
    references: linksIn(alert('reference')),
    cwe: cweIn(alert('cweid')),
  };
  for (const instance of instances.length > 0 ? instances : [alert]) {
    const field: Fields = (name) => instance(name) || alert(name);
    const [uri, param, attack] = [field('uri'), field('param'), field('attack')];
    sink.observation({
      ...shared,
      host: siteHost || uri,
      place: [field('method'), uri && placeOfUrl(uri), param && `[${param}]`].filter(Boolean).join(' '),
      evidence: paragraphs(attack && `Attack: ${attack}`, field('evidence'), instance('otherinfo')),
      request: paragraphs(field('request-header'), field('request-body')),
      response: paragraphs(field('response-header'), field('response-body')),
    });
  }
}

export const zapXml: XmlFormat = {
  format: 'zap-xml',
  tool: 'zap',
  root: 'OWASPZAPReport',
  openings: { 'OWASPZAPReport/site': ({ attributes }, sink) => sink.host(attributes.host ?? '') },
  records: {
    'OWASPZAPReport/site/alerts/alertitem'(alert, sink, [, site]) {
      const fieldsOf =
        (element: typeof alert): Fields =>
        (name) =>
          textIn(element, name.replace('-', ''));
      readAlert(
        fieldsOf(alert),
        childrenOf(childOf(alert, 'instances'), 'instance').map(fieldsOf),
        site?.attributes.host ?? '',
        sink,
      );
    },
  },
};

export const zapJson: JsonFormat = {
  format: 'zap-json',
  tool: 'zap',
  keys: { object: ['site'] },
  async read(file, sink) {
    // By the site's index. `site` may also be a lone object.
    const hosts = new Map<unknown, string>();
    const siteOf = ([, index]: unknown[]): unknown => (typeof index === 'number' ? index : 0);
    const onHost = (host: unknown, keys: unknown[]): void => {
      hosts.set(siteOf(keys), textAt(host));
      sink.host(textAt(host));
    };
    const fieldsOf =
      (value: unknown): Fields =>
      (name) =>
        textAt(value, name);
    const onAlert = (alert: unknown, keys: unknown[]): void =>
      readAlert(fieldsOf(alert), listAt(alert, 'instances').map(fieldsOf), hosts.get(siteOf(keys)) ?? '', sink);
    await file.walk({
      '$.site.*.@host': onHost,
      '$.site.@host': onHost,
      '$.site.*.alerts.*': onAlert,
      '$.site.alerts.*': onAlert,
    });
  },
};
