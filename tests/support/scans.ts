/** Small scanner files, written for these tests. */

export function nmapFile(hosts: Record<string, number[]>, tried = '1-65535') {
  const host = ([address, ports]: [string, number[]]) =>
    `<host><status state="up"/><address addr="${address}"/><ports>${ports.map((port) => `<port protocol="tcp" portid="${port}"><state state="open"/><service name="svc${port}"/></port>`).join('')}</ports></host>`;
  return `<?xml version="1.0"?>\n<nmaprun><scaninfo protocol="tcp" services="${tried}"/>\n${Object.entries(hosts).map(host).join('\n')}\n</nmaprun>\n`;
}

/** By host: the plugins that fired on its port 443. */
export function nessusFile(hosts: Record<string, number[]>) {
  const item = (plugin: number) =>
    `<ReportItem pluginID="${plugin}" pluginName="Rule ${plugin}" severity="3" port="443" protocol="tcp"><description>Use _x_ &lt;b&gt;</description><plugin_output>Banner</plugin_output></ReportItem>`;
  const reports = Object.entries(hosts).map(
    ([name, plugins]) => `<ReportHost name="${name}">${plugins.map(item).join('\n')}</ReportHost>`,
  );
  return `<NessusClientData_v2><Report>\n${reports.join('\n')}\n</Report></NessusClientData_v2>\n`;
}

const json = (value: unknown) => JSON.stringify(value, null, 1);
const nuclei = {
  'template-id': 'rule',
  info: { name: 'Banner', severity: 'high' },
  host: 'https://[2001:DB8::0:1]:8443',
  'matched-at': 'https://[2001:db8::1]:8443/a',
  request: 'GET /a',
};
const zapAlert = {
  pluginid: '1',
  alert: 'Banner',
  riskcode: '3',
  desc: '<p>Text</p>',
  instances: [{ uri: 'https://a.example/x', method: 'GET', param: 'q' }],
};

/** One file of each format, each with a single result that holds the word "Banner". */
export const ONE_RESULT = {
  'nmap-xml': nmapFile({ '2001:db8::1': [22] }).replace('svc22', 'Banner'),
  'nessus-xml': nessusFile({ 'a.example': [1] }),
  'nessus-csv':
    'Plugin ID,Risk,Host,Protocol,Port,Name,Plugin Output\n1,High,a.example,tcp,443,Rule,"Banner\nsecond line"\n',
  'burp-xml': `<issues>\n<issue><type>1</type><name>Banner</name><host>https://a.example</host><path>/x</path><location>/x [q]</location><severity>High</severity>\n<requestresponse><request base64="true">${btoa('GET /x')}</request></requestresponse></issue></issues>`,
  'zap-xml':
    '<OWASPZAPReport>\n<site host="a.example"><alerts><alertitem><pluginid>1</pluginid><alert>Banner</alert><riskcode>3</riskcode></alertitem></alerts></site></OWASPZAPReport>',
  'zap-json': json({ site: { '@host': 'a.example', alerts: [zapAlert] } }),
  'nuclei-json': json([nuclei]),
  'nuclei-jsonl': `${JSON.stringify(nuclei)}\n`,
  'openvas-xml':
    '<report>\n<results><result><name>Banner</name><host>192.0.2.1<asset/></host><port>443/tcp</port><nvt oid="1.3"/><severity>7.5</severity></result></results></report>',
  'openvas-csv': 'IP,Port,Port Protocol,CVSS,NVT Name,NVT OID\n192.0.2.1,443,tcp,7.5,Banner,1.3\n',
  sarif: json({
    runs: [
      { results: [{ ruleId: 'r', level: 'error', message: { text: 'Banner' } }], tool: { driver: { name: 'Tool' } } },
    ],
  }),
  'trivy-json': json({
    ArtifactName: 'image',
    Results: [
      { Target: 'image', Vulnerabilities: [{ VulnerabilityID: 'CVE-2026-1', Title: 'Banner', Severity: 'HIGH' }] },
    ],
  }),
};
