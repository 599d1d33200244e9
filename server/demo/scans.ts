import { addScan } from '../modules/scans';
import type { Work } from '../platform/context';

const PORTS = {
  22: 'name="ssh" product="OpenSSH" version="8.4p1"',
  25: 'name="smtp" product="Postfix smtpd"',
  80: 'name="http" product="nginx" version="1.18.0"',
  443: 'name="https" product="nginx" version="1.18.0"',
  3389: 'name="ms-wbt-server" product="Microsoft Terminal Services"',
};
const HOSTS: [string, (keyof typeof PORTS)[]][] = [
  ['203.0.113.10', [80, 443]],
  ['203.0.113.11', [22, 80, 443]],
  ['203.0.113.18', [25, 443]],
  ['203.0.113.24', [22, 3389]],
];

const RESULTS = [
  {
    id: 900001,
    port: 3389,
    severity: 3,
    name: 'Remote Desktop without Network Level Authentication',
    text: 'The service shows its sign-in screen before the client has authenticated.',
    fix: 'Require Network Level Authentication, and put the service behind the VPN.',
    output: 'The server accepted standard RDP security.',
  },
  {
    id: 900002,
    port: 443,
    severity: 2,
    name: 'TLS certificate has expired',
    text: 'The certificate that this service presents is past its end date.',
    fix: 'Install a current certificate and renew it automatically.',
    output: 'Subject: CN=legacy.alder.example',
  },
  {
    id: 900003,
    port: 22,
    severity: 1,
    name: 'SSH offers CBC ciphers',
    text: 'The server offers ciphers in CBC mode, which can leak parts of the plain text.',
    fix: 'Offer only CTR, GCM or ChaCha20 ciphers.',
    output: 'aes128-cbc\naes256-cbc',
  },
  {
    id: 900004,
    port: 80,
    severity: 0,
    name: 'Web server version',
    text: 'The web server names its version in each response.',
    fix: 'n/a',
    output: 'Server: nginx/1.18.0',
  },
];

function nmapXml(seen: typeof HOSTS): string {
  const hosts = seen.map(([address, ports]) => {
    const open = ports.map(
      (port) => `<port protocol="tcp" portid="${port}"><state state="open"/><service ${PORTS[port]}/></port>`,
    );
    return `<host><status state="up"/><address addr="${address}" addrtype="ipv4"/><ports>${open.join('')}</ports></host>`;
  });
  return `<?xml version="1.0"?>\n<nmaprun scanner="nmap"><scaninfo protocol="tcp" services="1-65535"/>${hosts.join('\n')}</nmaprun>\n`;
}

function nessusXml(): string {
  const hosts = HOSTS.map(([address, ports]) => {
    const items = RESULTS.filter(({ port }) => ports.some((open) => open === port)).map(
      ({ id, port, severity, name, text, fix, output }) =>
        `<ReportItem port="${port}" protocol="tcp" severity="${severity}" pluginID="${id}" pluginName="${name}">` +
        `<description>${text}</description><solution>${fix}</solution><plugin_output>${output}</plugin_output></ReportItem>`,
    );
    return `<ReportHost name="${address}">${items.join('')}</ReportHost>`;
  });
  return `<?xml version="1.0"?>\n<NessusClientData_v2><Report name="Sample">${hosts.join('\n')}</Report></NessusClientData_v2>\n`;
}

export async function importSampleScans(work: Work, projectId: string, engagementKey: string): Promise<void> {
  if (engagementKey !== 'alder-external') return;
  const { files } = work.runtime;
  const earlier: typeof HOSTS = [['203.0.113.10', [22, 80, 443]], ...HOSTS.slice(1, 3), ['203.0.113.24', [22]]];
  await addScan(work, projectId, 'perimeter-services-day-1.xml', await files.keepBytes(nmapXml(earlier)));
  await addScan(work, projectId, 'perimeter-services-day-2.xml', await files.keepBytes(nmapXml(HOSTS)));
  await addScan(work, projectId, 'perimeter.nessus', await files.keepBytes(nessusXml()));
}
