import type { Sink } from './format';
import { childOf, childrenOf, type XmlElement, type XmlFormat } from './xml';

function readPort(element: XmlElement, host: string, sink: Sink): void {
  if (childOf(element, 'state')?.attributes.state !== 'open') return;
  const { portid: port = '', protocol = 'tcp' } = element.attributes;
  const { name, product, version, extrainfo } = childOf(element, 'service')?.attributes ?? {};
  const software = [product, version, extrainfo && `(${extrainfo})`].filter(Boolean).join(' ');
  const scripts = childrenOf(element, 'script').map(
    ({ attributes }) => `${attributes.id ?? 'script'}: ${attributes.output?.trim() ?? ''}`,
  );
  sink.observation({
    ...{ host, port, protocol },
    ruleId: 'open-port',
    title: 'Open port',
    severity: 'info',
    service: [name, software].filter(Boolean).join(', '),
    description: 'The port accepts connections.',
    evidence: [[`${port}/${protocol}`, 'open', name, software].filter(Boolean).join('  '), ...scripts].join('\n'),
  });
}

export const nmapXml: XmlFormat = {
  format: 'nmap-xml',
  tool: 'nmap',
  root: 'nmaprun',
  openings: {
    // A run that only looks for hosts has no scaninfo, and says nothing about any port.
    nmaprun: (_run, sink) => sink.ports('tcp', ''),
    'nmaprun/scaninfo': ({ attributes }, sink) => sink.ports(attributes.protocol ?? 'tcp', attributes.services ?? ''),
  },
  records: {
    'nmaprun/host'(host, sink) {
      if ((childOf(host, 'status')?.attributes.state ?? 'up') !== 'up') return;
      const address = childrenOf(host, 'address').find(({ attributes }) => attributes.addrtype !== 'mac')?.attributes
        .addr;
      if (!address) return;
      sink.host(address, { isUnfinished: host.attributes.timedout === 'true' });
      for (const ports of childrenOf(host, 'ports'))
        for (const port of childrenOf(ports, 'port')) readPort(port, address, sink);
    },
  },
};
