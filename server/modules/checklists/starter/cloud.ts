import { checklistOf } from './entry';

export const CLOUD = checklistOf('Cloud', 'The ids are those of MITRE ATT&CK techniques.', {
  Identities: [
    'T1087.004 | Who has access | List people, guests and service identities, and when each was last used.',
    'T1556.006 | Second factors | Check the root and administrative accounts, and the exceptions to each policy.',
    'T1078.004 | Rights and long-lived keys | Look for wildcards, unused rights and old keys.',
    'T1098.003 | Paths to higher rights | Find identities that can edit policies or pass roles.',
    'T1098.001 | Making credentials for others | See who can add keys or secrets to stronger identities.',
    'T1199 | Trust in outsiders | Read the conditions on roles for vendors, other accounts and pipelines.',
    'T1528 | Consent to applications | See who may grant it, and what has been granted.',
  ],
  Data: [
    'T1530 | Storage | Check public access, policies and shared links, from outside too.',
    'T1537 | Snapshots and images | See with whom they are shared.',
    'T1555.006 | Secret stores and keys | See who can read secrets and use keys.',
    'T1552.001 | Secrets elsewhere | Search start-up scripts, variables, images and deployment state.',
    'T1485 | Recovery | See whether one identity can delete both the data and its backups.',
  ],
  Exposure: [
    'T1580 | What is public | List addresses, load balancers, functions and gateways in every region.',
    'T1133 | Management ports | Look for rules that admit the whole internet.',
    'T1190 | Databases and control planes | See which have public endpoints, and what they ask for.',
    'T1584.001 | Dangling DNS records | Compare each zone with the resources that exist.',
  ],
  Workloads: [
    'T1552.005 | The metadata service | Check that it needs a token, and what each instance’s role may do.',
    'T1651 | Running commands through the provider | See who can do so on which machines.',
    'T1648 | Functions | Review their roles, their triggers and who can change their code.',
    'T1525 | Registries | See who can push, and whether images are scanned and pinned.',
    'T1611 | Isolation of containers | Look for privileged pods and mounts of the node.',
    'T1552.007 | Rights in the cluster | Review role bindings, and which pods get a token.',
  ],
  Oversight: [
    'T1562.008 | Audit logs | Check that they cover every account and region, and cannot be altered from there.',
    'T1535 | Unused regions and guardrails | See what the organization’s policies forbid.',
    'T1562.001 | Alerts | See whether threat detection is on, and who hears of it.',
  ],
});
