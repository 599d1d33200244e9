import { cvss, shown, type SampleFinding } from './sample';

export const INFRASTRUCTURE_FINDINGS = {
  defaultPassword: {
    title: 'A management console accepts its default password',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H'),
    category: 'Authentication',
    cwe: 1392,
    place: '8443/tcp',
    inBrief: 'A server can be taken over from the internet with its factory password',
    description:
      "An application server's management console is open to the internet and still has the password from its installation guide.",
    impact:
      'The console can deploy code, which would give an attacker a foothold inside the network. We signed in and went no further.',
    evidence: shown(
      'The console lists its applications:',
      '$ curl -sku admin:admin https://HOST:8443/manager/text/list',
      'OK - Listed applications for virtual host [localhost]',
    ),
    remediation:
      'Change the password today and close the port at the firewall. Examine the host for deployments that nobody recognizes.',
  },
  exposedRepository: {
    title: 'The web root exposes its Git repository',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N'),
    category: 'Information disclosure',
    cwe: 527,
    place: '443/tcp',
    inBrief: "A site's source code, with a password in its history, can be downloaded",
    description:
      'The site was deployed by cloning its repository into the web root, and the `.git` folder is served like any other.',
    impact: 'We rebuilt the source and its history. An old commit holds a mail password that still works.',
    evidence: shown('The repository answers:', '$ curl -s https://HOST/.git/HEAD', 'ref: refs/heads/main'),
    remediation:
      'Deploy built files only, and refuse paths that begin with a dot. Change every secret that was ever committed.',
  },
  oldTls: {
    title: 'TLS 1.0 and 1.1 are enabled',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N'),
    category: 'Cryptography',
    cwe: 327,
    place: '443/tcp',
    inBrief: 'Outdated encryption protocols are still offered',
    description: 'The service still negotiates two protocol versions that were deprecated in 2021.',
    impact: 'Current browsers do not use them, so the practical risk is small. Auditors will list them all the same.',
    evidence: shown(
      'A TLS 1.0 handshake succeeds:',
      '$ openssl s_client -connect HOST:443 -tls1 -brief',
      'Protocol version: TLSv1',
    ),
    remediation: 'Offer only TLS 1.2 and 1.3, after checking the logs for clients that still need the older versions.',
  },
  certificateTemplate: {
    title: 'A certificate template lets any user become a domain administrator',
    cvssVector: cvss('AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H'),
    category: 'Access control',
    cwe: 269,
    place: 'Template VPN-User',
    inBrief: 'Any employee account can take control of the whole Windows domain',
    description:
      'All domain users may enroll in the template, it allows client authentication, and the requester chooses the subject name.',
    impact: 'From an ordinary account we obtained a certificate for a domain administrator in under five minutes.',
    evidence: shown(
      'The template, as HOST publishes it:',
      'Enrollee supplies subject : True',
      'Client authentication     : True',
      'Enrollment rights         : Domain Users',
    ),
    remediation:
      'Build the subject from the directory rather than the request. Revoke issued certificates whose subject is not their requester.',
  },
  nameSpoofing: {
    title: 'Sign-ins can be captured and relayed on the office network',
    cvssVector: cvss('AV:A/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N'),
    category: 'Configuration',
    cwe: 294,
    place: '445/tcp',
    inBrief: "Someone plugged into the office network can borrow other people's sign-ins",
    description:
      'Workstations fall back to LLMNR when a name does not resolve, and 31 servers do not require SMB signing.',
    impact: 'Within an hour we had relayed the sign-ins of four users to a file server, without learning any password.',
    evidence: shown('On HOST:', 'smb2-security-mode:', '  Message signing enabled but not required'),
    remediation: 'Switch off LLMNR and NetBIOS name resolution by group policy, and require SMB signing everywhere.',
  },
  sharedAdminPassword: {
    title: 'Workstations share one local administrator password',
    cvssVector: cvss('AV:A/AC:L/PR:H/UI:N/S:U/C:H/I:H/A:H'),
    category: 'Authentication',
    cwe: 1391,
    place: '445/tcp',
    inBrief: 'One compromised workstation opens nearly all the others',
    description: 'The local administrator password was set in the workstation image and has not been changed since.',
    impact: 'A hash taken from one workstation gave administrative access to 188 of the 203 that were switched on.',
    evidence: 'The same hash was accepted by HOST and by 187 other hosts. The list was handed over separately.',
    remediation:
      'Give each machine its own rotating password with Windows LAPS, and deny local accounts sign-in over the network.',
  },
  publicBucket: {
    title: 'A storage bucket of exports is public',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N'),
    category: 'Cloud configuration',
    cwe: 732,
    place: 'Bucket monthly-exports',
    inBrief: 'Monthly data exports can be downloaded by anyone',
    description:
      'The bucket policy allows anyone to list and read objects. It was widened for a data migration and not narrowed again.',
    impact: 'The bucket holds 14 months of exports with names and bank details. We listed it and downloaded nothing.',
    evidence: shown(
      'The statement in the policy:',
      '{"Effect":"Allow","Principal":"*","Action":["s3:GetObject","s3:ListBucket"]}',
    ),
    remediation:
      'Remove the statement and block public access for the whole account. Review the access logs to decide whether anyone must be notified.',
  },
  roleEscalation: {
    title: 'The build role can grant itself any permission',
    cvssVector: cvss('AV:N/AC:H/PR:L/UI:N/S:U/C:H/I:H/A:H'),
    category: 'Cloud configuration',
    cwe: 269,
    place: 'Role ci-deploy',
    inBrief: 'Anyone who can change a build can control the production account',
    description: 'The role may attach policies to any role, itself included, and builds of every branch can assume it.',
    impact: 'A developer, or a compromised dependency in a build, can become an administrator of production.',
    evidence: shown(
      'From the policy of the role:',
      '{"Effect":"Allow","Action":"iam:AttachRolePolicy","Resource":"*"}',
    ),
    remediation: 'Put a permissions boundary on the role, and let only the protected main branch assume it.',
  },
  staleKeys: {
    title: 'Unused access keys are still active',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N'),
    category: 'Cloud configuration',
    cwe: 262,
    place: 'Identity service',
    inBrief: 'Old access keys should be withdrawn',
    description: 'Seven keys have not been used for over a year. Two belong to people who have left.',
    impact: 'A forgotten key is the kind that leaks unnoticed. These have read access to logs.',
    evidence: 'The credential report of HOST lists seven active keys last used more than 365 days ago.',
    remediation: 'Delete the keys, and disable any key automatically after 90 days without use.',
  },
} satisfies Record<string, SampleFinding>;
