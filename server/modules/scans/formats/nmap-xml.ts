import { listAt, textAt } from '../../../platform/loose-json';
import { byWord, linksIn, type RawObservation, type Sink } from './format';
import type { JsonFormat } from './json';
import { childOf, childrenOf, descendantsOf, type XmlElement, type XmlFormat } from './xml';

const OPEN_PORT = {
  ruleId: 'open-port',
  title: 'Open port',
  severity: 'info',
  description: 'The port accepts connections.',
} as const;

const outputOf = ({ attributes }: XmlElement): string =>
  `${attributes.id ?? 'script'}: ${attributes.output?.trim() ?? ''}`;
const isOpen = (port: XmlElement): boolean => childOf(port, 'state')?.attributes.state === 'open';
const isVulnerable = (script: XmlElement): boolean => /State: (LIKELY )?VULNERABLE/.test(outputOf(script));

function readPort(element: XmlElement, host: string, hostScripts: XmlElement[], sink: Sink): void {
  const { portid: port = '', protocol = 'tcp' } = element.attributes;
  const { name, product, version, extrainfo } = childOf(element, 'service')?.attributes ?? {};
  const software = [product, version, extrainfo && `(${extrainfo})`].filter(Boolean).join(' ');
  const scripts = [...childrenOf(element, 'script'), ...hostScripts].map(outputOf);
  sink.observation({
    ...{ host, port, protocol },
    ...OPEN_PORT,
    service: [name, software].filter(Boolean).join(', '),
    evidence: [[`${port}/${protocol}`, 'open', name, software].filter(Boolean).join('  '), ...scripts].join('\n'),
  });
}

/** What would be overlooked among a port's evidence, or has no port, is a result of its own. */
function readScript(script: XmlElement, place: Pick<RawObservation, 'host' | 'port' | 'protocol'>, sink: Sink): void {
  const [ruleId, evidence] = [script.attributes.id ?? 'script', outputOf(script)];
  sink.observation({
    ...{ ...place, ruleId, evidence, isAside: true },
    title: isVulnerable(script) ? `${ruleId}: vulnerable` : ruleId,
    severity: byWord(/Risk factor: (\w+)/.exec(evidence)?.[1] ?? ''),
    references: linksIn(evidence),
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
      const ports = descendantsOf(host, 'port').filter(isOpen);
      const scripts = descendantsOf(childOf(host, 'hostscript'), 'script');
      // Most scripts of the host as a whole speak SMB.
      const carrier = ports.find(({ attributes }) => attributes.portid === '445') ?? ports[0];
      for (const port of ports) readPort(port, address, port === carrier ? scripts : [], sink);
      for (const script of scripts) if (!carrier || isVulnerable(script)) readScript(script, { host: address }, sink);
      for (const port of ports) {
        const place = { host: address, port: port.attributes.portid, protocol: port.attributes.protocol };
        for (const script of childrenOf(port, 'script').filter(isVulnerable)) readScript(script, place, sink);
      }
    },
  },
};

export const masscanJson: JsonFormat = {
  format: 'masscan-json',
  tool: 'nmap',
  keys: { array: ['ports'], object: ['ports'] },
  read(file, sink) {
    // It does not say which ports it tried.
    sink.ports('tcp', '');
    function readHost(record: unknown): void {
      const host = textAt(record, 'ip');
      sink.host(host);
      for (const entry of listAt(record, 'ports').filter((each) => textAt(each, 'status') !== 'closed')) {
        const [port, protocol] = [textAt(entry, 'port'), textAt(entry, 'proto')];
        const evidence = textAt(entry, 'service', 'banner') || `${port}/${protocol}  open`;
        sink.observation({ ...OPEN_PORT, host, port, protocol, evidence, service: textAt(entry, 'service', 'name') });
      }
    }
    return file.isList ? file.walk({ '$.*': readHost }) : file.lines(readHost);
  },
};
