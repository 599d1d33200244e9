import { tagged } from './entry';

export const CLOUD_WORKLOADS = tagged('cloud', [
  {
    title: 'Instance credentials can be fetched with a plain request',
    category: 'Configuration',
    cwe: 918,
    metrics: 'AV:N/AC:H/PR:L/UI:N/S:C/C:H/I:L/A:N',
    checks: 'T1552.005',
    rules: 'prowler:ec2_instance_imdsv2_enabled',
    description: 'The metadata service of {{asset}} gives out the instance’s credentials without a session token.',
    impact: 'A flaw that makes the application fetch an address becomes a theft of its cloud role.',
    steps: [
      'Require version 2 of the metadata service, also in launch templates and as the account’s default.',
      'Keep the hop limit as low as the workload allows.',
    ],
  },
  {
    title: 'Access keys are old or unused',
    category: 'Secrets',
    cwe: 798,
    metrics: 'AV:N/AC:H/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'T1078.004 T1098.001',
    rules: 'prowler:iam_rotate_access_key_90_days prowler:iam_no_root_access_key',
    description: '{{asset}} has long-lived access keys that have not been replaced or used for months.',
    impact: 'A key that leaked at any time still works, from anywhere and without a second factor.',
    steps: [
      'Delete unused keys, and any of the root user.',
      'Give people and pipelines short-lived credentials through federation.',
    ],
  },
  {
    title: 'A role can raise its own rights',
    category: 'Access control',
    cwe: 269,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1098.003 T1548.005',
    rules: 'prowler:iam_policy_allows_privilege_escalation',
    description:
      'An identity in {{asset}} may edit policies, make credentials for others, or pass a stronger role to a resource that it controls.',
    impact: 'Whoever holds this identity can make themselves the account’s administrator.',
    steps: [
      'Remove those permissions, or limit them to named resources.',
      'Set a permissions boundary on identities that must manage others.',
    ],
  },
  {
    title: 'A role trusts too many outsiders',
    category: 'Access control',
    cwe: 284,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:N',
    checks: 'T1199',
    description:
      'A role in {{asset}} can be assumed by any identity of another account or of a shared provider, such as any repository of a hosted build service.',
    impact: 'A stranger who uses the same provider can take the role and all of its rights.',
    steps: [
      'Name the exact principal, and for federation require the audience and the subject.',
      'Require an external id of vendors, and review past uses of the role.',
    ],
  },
  {
    title: 'Snapshots or images are public',
    category: 'Access control',
    cwe: 200,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    checks: 'T1537 T1530',
    rules: 'prowler:ec2_ebs_public_snapshot prowler:rds_snapshots_public_access prowler:ec2_ami_public',
    description: 'Copies of disks or databases in {{asset}} are shared with every customer of the provider.',
    impact:
      'Anyone can restore them and read their data and credentials. Public copies are found by automated searches.',
    steps: [
      'Make them private, and block public sharing for the whole account.',
      'Treat what they held as disclosed, and replace the secrets.',
    ],
  },
  {
    title: 'A managed database is open to the internet',
    category: 'Network services',
    cwe: 284,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'T1190',
    rules: 'prowler:rds_instance_no_public_access',
    description: 'The database {{asset}} has a public address, and its rules admit any source.',
    impact: 'Its data rests on one password, which anyone can try to guess or reuse from a leak.',
    steps: [
      'Remove the public address, and admit only the application’s own network.',
      'Reach it for administration through a bastion service.',
    ],
  },
  {
    title: 'Containers run with the node’s rights',
    category: 'Configuration',
    cwe: 250,
    metrics: 'AV:L/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1611',
    rules: 'prowler:core_minimize_privileged_containers',
    description: 'Workloads in {{asset}} are privileged, or mount the node’s file system or container socket.',
    impact: 'A flaw in one of them gives control of its node, and of the secrets of every workload there.',
    steps: [
      'Enforce the restricted Pod Security Standard, with named exceptions.',
      'Run the agents that need more in a namespace of their own.',
    ],
  },
  {
    title: 'Cluster service accounts have excessive rights',
    category: 'Access control',
    cwe: 269,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H',
    checks: 'T1552.007 T1609',
    description:
      'Service accounts in {{asset}} can read all secrets, start workloads anywhere or administer the cluster, and their tokens are mounted in ordinary pods.',
    impact: 'Code that runs in one such pod can take over the cluster.',
    steps: [
      'Give each workload its own account, with named verbs in its own namespace.',
      'Mount no token where the workload does not call the cluster’s API.',
    ],
  },
]);
