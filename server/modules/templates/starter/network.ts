import { tagged } from './entry';

export const NETWORK = tagged('network', [
  {
    title: 'Outdated TLS versions are accepted',
    category: 'Cryptography',
    cwe: 327,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N',
    checks: 'WSTG-CRYP-01',
    rules: 'nessus:104743 nessus:157288 nessus:20007 nuclei:deprecated-tls',
    description:
      'The service on {{asset}} accepts versions of SSL or TLS that are older than TLS 1.2. These depend on algorithms with known weaknesses.',
    impact:
      'An attacker who can intercept a connection that uses an old version may be able to recover part of its content. Common compliance standards also forbid these versions.',
    steps: [
      'Check the logs for clients that still use an old version.',
      'Allow only TLS 1.2 and 1.3, on the server and on any load balancer in front of it.',
    ],
  },
  {
    title: 'Weak TLS ciphers are accepted',
    category: 'Cryptography',
    cwe: 326,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N',
    checks: 'WSTG-CRYP-01',
    rules: 'nessus:42873 nessus:65821 nessus:26928',
    description:
      'The service on {{asset}} accepts cipher suites with short keys, small blocks or known flaws, such as those built on 3DES or RC4.',
    impact:
      'An attacker who records enough traffic under such a cipher can recover repeated secrets, such as a session cookie.',
    steps: [
      'Allow only suites that combine ECDHE with AES-GCM or ChaCha20-Poly1305.',
      'Restart the service, and list its suites again to confirm the change.',
    ],
  },
  {
    title: 'TLS certificate cannot be trusted',
    category: 'Cryptography',
    cwe: 295,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:L/A:N',
    checks: 'WSTG-CRYP-01',
    rules: 'nessus:51192 nessus:57582 nessus:15901 nuclei:self-signed-ssl nuclei:expired-ssl',
    description:
      'The certificate on {{asset}} fails validation: it has expired, names another host, or does not lead to a trusted authority.',
    impact:
      'Clients cannot tell the real service from an impostor. Users learn to dismiss the warning, and will also dismiss it when a connection is being intercepted.',
    steps: [
      'Install a certificate for the right names from an authority that the clients trust, with its full chain.',
      'Automate renewal, and raise an alert two weeks before a certificate expires.',
    ],
  },
  {
    title: 'SMB signing is not required',
    category: 'Configuration',
    cwe: 294,
    metrics: 'AV:A/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1557.001',
    rules: 'nessus:57608',
    description:
      'The file sharing service on {{asset}} accepts sessions whose messages are not signed, so it cannot tell whether they come from the party that authenticated.',
    impact:
      'An attacker on the network can relay another user’s authentication to this host and act with that user’s rights, without learning their password.',
    steps: [
      'Enable the policy `Microsoft network server: Digitally sign communications (always)`, or set `server signing = mandatory` in Samba.',
      'Require signing on clients too, and turn off LLMNR and NetBIOS name resolution, which supply the authentication to relay.',
    ],
  },
  {
    title: 'Default credentials',
    category: 'Authentication',
    cwe: 1392,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-ATHN-02 T1078.001',
    description:
      'A service on {{asset}} still accepts the account and password that it was delivered with. These are published in the product’s manual.',
    impact:
      'Anyone who can reach the service can administer it, read the credentials that it holds for other systems and use it as a foothold.',
    steps: [
      'Set a long, unique password and keep it in a password manager, or disable the account.',
      'Review the service’s accounts, settings and logs for changes that nobody at {{customer}} made.',
      'Add this step to the checklist for new equipment.',
    ],
  },
  {
    title: 'Software is no longer supported',
    category: 'Patching',
    cwe: 1104,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-CONF-01 T1210',
    rules: 'nessus:33850 nessus:108797',
    description:
      'Software on {{asset}} has passed the end of its maker’s support, and receives no more security updates.',
    impact:
      'Weaknesses that are found in it will stay open. Fixes for later versions often show attackers exactly where those weaknesses are.',
    steps: [
      'Upgrade to a supported release, or retire the system.',
      'Until then, let only the hosts that need it connect to it.',
      'Record the end of support for each product in the asset inventory, and plan replacements a year ahead.',
    ],
  },
  {
    title: 'SNMP accepts a default community name',
    category: 'Exposed service',
    cwe: 1391,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N',
    checks: 'T1602.001',
    rules: 'nessus:41028',
    description:
      'The SNMP service on {{asset}} answers to a well-known community name, such as `public`. That name is its only form of authentication.',
    impact:
      'Anyone who can reach the service can list the device’s interfaces, routes and software. If the name allows writing, they can also change its configuration.',
    steps: [
      'Turn off SNMP where it is not used.',
      'Elsewhere, use version 3 with `authPriv`, and disable the earlier versions.',
      'Allow UDP port 161 only from the monitoring servers.',
    ],
  },
  {
    title: 'Credentials cross the network unencrypted',
    category: 'Cryptography',
    cwe: 319,
    metrics: 'AV:A/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHN-01 WSTG-CRYP-03 T1040',
    rules: 'nessus:42263 nessus:34324 burp:3145984',
    description:
      'A service on {{asset}} asks users to sign in over a protocol without encryption, such as Telnet, FTP or plain HTTP.',
    impact:
      'An attacker on the network path can read the password and everything that follows it, and try the same password elsewhere.',
    steps: [
      'Replace the service with SSH, SFTP or HTTPS, and close the unencrypted port.',
      'Change every password that has been used with it.',
    ],
  },
]);
