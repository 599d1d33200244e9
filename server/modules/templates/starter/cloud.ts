import { tagged } from './entry';

export const CLOUD = tagged('cloud', [
  {
    title: 'Storage bucket is open to the public',
    category: 'Cloud configuration',
    cwe: 732,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    checks: 'T1530 WSTG-CONF-11',
    description: 'A storage bucket in {{asset}} lets anyone list and download its objects without signing in.',
    impact: 'Its content should be treated as disclosed. Automated searches find open buckets by guessing their names.',
    steps: [
      'Block public access for the whole account, and remove the grants to anonymous users.',
      'Share single files through signed addresses that expire.',
      'Review the access logs, and replace any secret that the bucket held.',
    ],
  },
  {
    title: 'Cloud role has excessive permissions',
    category: 'Cloud configuration',
    cwe: 269,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'T1078.004',
    description:
      'A role in {{asset}} is allowed far more than its work needs, through a wildcard or the right to change permissions.',
    impact:
      'Whoever compromises the user or workload that holds this role can extend their control to the whole account.',
    steps: [
      'Write a new policy from the actions that the role has used in the last 90 days, and name each resource.',
      'Remove the rights to edit policies and to pass or assume other roles.',
      'Set a permission boundary, so that the rights cannot grow back.',
    ],
  },
  {
    title: 'Management ports are open to the internet',
    category: 'Cloud configuration',
    cwe: 284,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'T1133',
    description:
      'A firewall rule in {{asset}} allows connections from any address to a remote administration or database port.',
    impact:
      'The service is exposed to constant password guessing, and to attack on the day that a new weakness in it is published.',
    steps: [
      'Remove `0.0.0.0/0` and `::/0` from these rules.',
      'Reach the hosts through the provider’s session service or a VPN with a second factor.',
      'Add an organization policy that refuses such rules.',
    ],
  },
  {
    title: 'Privileged accounts have no second factor',
    category: 'Authentication',
    cwe: 308,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'T1078.004 T1556.006',
    description: 'Accounts with administrative rights in {{asset}} can sign in with a password alone.',
    impact: 'One guessed, reused or stolen password gives an attacker control of the environment and its backups.',
    steps: [
      'Require a security key or passkey for every privileged account, starting with the root account.',
      'Enforce the rule in the identity provider, and disable older protocols that bypass it.',
    ],
  },
  {
    title: 'Secrets are stored in code or images',
    category: 'Information disclosure',
    cwe: 798,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1552.001',
    description:
      'Working credentials are written into the source code, build settings or container images of {{asset}}.',
    impact:
      'Everyone who has ever had a copy can use those credentials, including former staff. Deleting the file does not remove it from the history.',
    steps: [
      'Revoke and replace the credentials first, then review how they were used.',
      'Give workloads short-lived identities, and keep the remaining secrets in a secret manager.',
      'Scan each commit and image for secrets in the build.',
    ],
  },
  {
    title: 'Cloud audit logging is turned off',
    category: 'Cloud configuration',
    cwe: 778,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:L/A:N',
    checks: 'T1562.008',
    description: 'Administrative activity in {{asset}} is not recorded in every region, or the records are not kept.',
    impact: 'An intrusion could go unnoticed, and {{customer}} could not establish afterward what was read or changed.',
    steps: [
      'Turn on audit logging for all regions and accounts.',
      'Send the logs to a separate account where they cannot be altered, and keep them for at least a year.',
      'Raise an alert when logging is stopped or permissions change.',
    ],
  },
]);
