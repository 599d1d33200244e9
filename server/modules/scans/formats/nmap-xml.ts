import type { Sink } from './format';
import { childOf, childrenOf, type XmlElement, type XmlFormat } from './xml';

function readPort(port: XmlElement, host: string, sink: Sink): void {
  if (childOf(port, 'state')?.attributes.state !== 'open') return;
  const place = `${port.attributes.portid ?? ''}/${port.attributes.protocol ?? ''}`;
  const { name, product, version, extrainfo } = childOf(port, 'service')?.attributes ?? {};
  const software = [product, version, extrainfo && `(${extrainfo})`].filter(Boolean).join(' ');
  const scripts = childrenOf(port, 'script').map(
    ({ attributes }) => `${attributes.id ?? 'script'}: ${attributes.output?.trim() ?? ''}`,
  );
  sink.observation({
    ruleId: 'open-port',
    title: `Open port ${place}${name ? ` (${name})` : ''}`,
    severity: 'info',
    host,
    place,
    description: software
      ? `The port accepts connections and answers as ${software}.`
      : 'The port accepts connections.',
    remediation: '',
    evidence: [[place, 'open', name, software].filter(Boolean).join('  '), ...scripts].join('\n'),
    references: [],
    cvssVector: null,
    cwe: null,
  });
}

export const nmapXml: XmlFormat = {
  format: 'nmap-xml',
  root: 'nmaprun',
  records: {
    'nmaprun/host'(host, sink) {
      if ((childOf(host, 'status')?.attributes.state ?? 'up') !== 'up') return;
      const address = childrenOf(host, 'address').find(({ attributes }) => attributes.addrtype !== 'mac')?.attributes
        .addr;
      if (!address) return;
      sink.host(address);
      for (const ports of childrenOf(host, 'ports'))
        for (const port of childrenOf(ports, 'port')) readPort(port, address, sink);
    },
  },
};
