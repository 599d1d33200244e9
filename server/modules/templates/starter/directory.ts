import { tagged } from './entry';

export const DIRECTORY = tagged('active-directory', [
  {
    title: 'Service account passwords can be cracked offline',
    category: 'Authentication',
    cwe: 521,
    metrics: 'AV:N/AC:H/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'T1558.003',
    rules: 'pingcastle:P-Kerberoasting',
    description:
      'Any user of the domain at {{asset}} can ask for a ticket to a service, which is encrypted with a key made from that service account’s password. Some of these accounts have passwords that people chose (Kerberoasting).',
    impact:
      'Guessing happens on the attacker’s own machine, so no lockout or log slows it. A cracked account gives all of its rights, which are often administrative.',
    steps: [
      'Move services to group managed service accounts.',
      'Give the rest random passwords of at least 25 characters, and allow only AES for them.',
      'Take service accounts out of privileged groups, and remove unused service principal names.',
    ],
  },
  {
    title: 'Accounts do not require Kerberos pre-authentication',
    category: 'Authentication',
    cwe: 287,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1558.004',
    rules: 'pingcastle:S-NoPreAuth pingcastle:S-NoPreAuthAdmin',
    description:
      'For some accounts in {{asset}}, the domain controller gives anyone who names them a message that is encrypted with their password (AS-REP roasting).',
    impact: 'An attacker with no account can guess those passwords offline.',
    steps: [
      'Clear “Do not require Kerberos preauthentication” on each account, and change its password.',
      'Alert when that option is set.',
    ],
  },
  {
    title: 'Certificate template lets users name another identity',
    category: 'Access control',
    cwe: 269,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1649',
    rules: 'pingcastle:A-CertTempCustomSubject',
    description:
      'A template of the certificate authority at {{asset}} is open to ordinary users, is valid for signing in, and lets the requester choose whom the certificate names (ESC1).',
    impact:
      'Any user can get a certificate for a domain administrator. It stays valid after that administrator’s password has changed.',
    steps: [
      'Build the subject from the directory, or require a manager’s approval.',
      'Limit who may enroll in the template and who may edit it.',
      'Review the certificates that were issued from it, and revoke unexpected ones.',
    ],
  },
  {
    title: 'Certificate enrollment accepts relayed sign-ins',
    category: 'Authentication',
    cwe: 294,
    metrics: 'AV:A/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1649 T1557.001',
    rules: 'pingcastle:A-CertEnrollHttp pingcastle:A-CertEnrollChannelBinding',
    description:
      'The web enrollment service at {{asset}} accepts NTLM without binding it to the TLS connection (ESC8).',
    impact:
      'An attacker who makes a domain controller connect to them can relay that sign-in, get a certificate in its name, and with it take over the domain.',
    steps: [
      'Remove web enrollment if nothing needs it.',
      'Otherwise require HTTPS and Extended Protection for Authentication, and switch NTLM off for the site.',
    ],
  },
  {
    title: 'Servers are trusted for unconstrained delegation',
    category: 'Access control',
    cwe: 269,
    metrics: 'AV:N/AC:H/PR:H/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1550.003 T1134',
    rules: 'pingcastle:P-UnconstrainedDelegation',
    description: '{{asset}} receives a reusable copy of the Kerberos credentials of each account that connects to it.',
    impact:
      'Whoever controls this server can act as any of those accounts anywhere, and can make a domain controller connect.',
    steps: [
      'Replace the setting with constrained delegation to the services that are needed.',
      'Mark privileged accounts as sensitive, and add them to Protected Users.',
    ],
  },
  {
    title: 'Ordinary accounts control privileged objects',
    category: 'Access control',
    cwe: 732,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1098 T1484.001 T1003.006',
    rules: 'pingcastle:P-ControlPathIndirectEveryone',
    description:
      'Permissions in {{asset}} let accounts without an administrative role reset passwords, change groups or policies, or replicate secrets. Followed one after another, they lead to the domain’s administrators.',
    impact: 'Control of one such account gives control of the domain, without any flaw in software.',
    steps: [
      'Remove the listed permissions, and give the objects back to an administrative owner.',
      'Keep objects that control the domain in a container that only its administrators can change.',
      'Map these paths regularly.',
    ],
  },
  {
    title: 'Local administrator password is shared between computers',
    category: 'Authentication',
    cwe: 1392,
    metrics: 'AV:N/AC:L/PR:H/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1550.002 T1078.003',
    rules: 'pingcastle:A-LAPS-Not-Installed',
    description: 'The local administrator account on {{asset}} has the same password as on other computers.',
    impact: 'The hash from one computer signs in to all of the others, without being cracked.',
    steps: [
      'Deploy Windows LAPS, and limit who may read its passwords.',
      'Deny local accounts sign-in over the network.',
    ],
  },
  {
    title: 'Passwords are stored in Group Policy or the directory',
    category: 'Secrets',
    cwe: 522,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1552.006',
    rules: 'pingcastle:A-PwdGPO',
    description:
      'Policy files, logon scripts or account descriptions in {{asset}} hold passwords. Every domain user can read them, and the key that protects those in Group Policy Preferences is public.',
    impact: 'Any user gains the rights of those accounts.',
    steps: [
      'Change each password, and then delete it from where it stands.',
      'Use LAPS or managed service accounts in their place.',
    ],
  },
  {
    title: 'Domain passwords are easy to guess',
    category: 'Authentication',
    cwe: 521,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'T1110.003 T1110.002',
    rules: 'pingcastle:A-MinPwdLen',
    description:
      'The policy of {{asset}} allows short passwords and predictable ones, such as a season with a year. Trying a few against every account gave access.',
    impact:
      'An attacker gets a first account without locking anyone out, and can use it wherever the domain’s sign-in is accepted.',
    steps: [
      'Reset the affected accounts.',
      'Require at least 14 characters, and refuse breached and company-specific words.',
      'Alert on failures that are spread over many accounts.',
    ],
  },
  {
    title: 'Domain administrators sign in to ordinary computers',
    category: 'Access control',
    cwe: 522,
    metrics: 'AV:L/AC:L/PR:H/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1003.001 T1078.002',
    description:
      'Accounts that administer the domain have sessions or run services on {{asset}}, which is managed at a lower level of trust. Their credentials are in its memory.',
    impact: 'Whoever becomes an administrator of this one computer can take over the domain.',
    steps: [
      'Allow these accounts to sign in only to domain controllers and dedicated workstations.',
      'Use separate accounts for servers and for workstations.',
      'Turn on Credential Guard and protection of the LSA process.',
    ],
  },
  {
    title: 'LDAP signing and channel binding are not required',
    category: 'Authentication',
    cwe: 294,
    metrics: 'AV:A/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1557.001',
    rules: 'pingcastle:A-DCLdapSign pingcastle:A-DCLdapsChannelBinding',
    description:
      'The domain controller at {{asset}} accepts directory connections that are not tied to the sign-in that opened them.',
    impact:
      'An attacker can relay someone’s sign-in and change the directory as them, which commonly gives control of the computer that it came from.',
    steps: [
      'Log unsigned connections, and correct the clients that make them.',
      'Then require signing, and set channel binding to Always.',
    ],
  },
  {
    title: 'Domain controllers can be made to sign in to any host',
    category: 'Configuration',
    cwe: 940,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:L/A:N',
    checks: 'T1187',
    rules: 'pingcastle:A-DC-Spooler pingcastle:A-DC-Coerce',
    description:
      'Services on {{asset}}, such as the print spooler, connect to an address of any user’s choosing and sign in there as the computer.',
    impact:
      'Together with a service that accepts relayed sign-ins, this gives the attacker the domain controller’s own identity.',
    steps: [
      'Switch the print spooler off on domain controllers, and filter the other remote interfaces.',
      'Block their outgoing SMB and NTLM, except to each other.',
    ],
  },
  {
    title: 'Any user can add computers to the domain',
    category: 'Access control',
    cwe: 269,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:L/A:N',
    checks: 'T1136.002',
    rules: 'pingcastle:S-ADRegistration',
    description: '{{asset}} lets every user create computer accounts.',
    impact:
      'A computer account under the attacker’s control is the missing piece of several attacks on delegation and certificates.',
    steps: ['Set `ms-DS-MachineAccountQuota` to 0, and delegate joining to a dedicated group.'],
  },
  {
    title: 'The key that signs Kerberos tickets is old',
    category: 'Authentication',
    cwe: 324,
    metrics: 'AV:N/AC:H/PR:H/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1558.001',
    rules: 'pingcastle:A-Krbtgt',
    description: 'The password of the `krbtgt` account in {{asset}} has not been changed for years.',
    impact:
      'Anyone who has ever had a copy of the directory, in a backup too, can still forge tickets for any account.',
    steps: [
      'Change it twice, leaving time for replication and for tickets to expire in between.',
      'Repeat this regularly, and when an administrator leaves.',
    ],
  },
]);
