import type { DesignLook } from '@contract/schemas/report-designs';
import { DEFAULT_SECTIONS, type SectionKey, type TypeLook, type TypeSection } from '@contract/schemas/report-types';

export const SHIPPED_DESIGNS: { name: string; look: Partial<DesignLook> }[] = [
  { name: 'Formal', look: { style: 'formal', cover: 'plain', numbered: true } },
  { name: 'Bold', look: { style: 'bold', numbered: true, findingPerPage: true } },
];

const prose = (...paragraphs: string[]): string => paragraphs.join('\n\n');

const usual = (key: SectionKey, changes: Partial<TypeSection> = {}): TypeSection => ({
  ...(DEFAULT_SECTIONS.find((each) => each.key === key) as TypeSection),
  ...changes,
});
const standard = (key: string, title: string, text: string, appendix = false): TypeSection => ({
  key,
  title,
  text,
  appendix,
  shown: true,
});
const toWrite = (key: string, title: string, hint: string, appendix = false): TypeSection => ({
  key,
  title,
  text: '',
  hint,
  appendix,
  shown: true,
});

/** The portal's own sections that a type has no use for are there, left out, for a writer to put back. */
const outline = (...sections: TypeSection[]): TypeSection[] => [
  ...sections,
  ...DEFAULT_SECTIONS.filter(({ key }) => sections.every((each) => each.key !== key)).map((each) => ({
    ...each,
    shown: false,
  })),
];

const OPENING = [usual('documentControl'), usual('tableOfContents'), usual('executiveSummary')];
const CHANGES = standard('changes', 'Since the last round', '{{changes}}');
const STRENGTHS = toWrite(
  'strengths',
  'What held up well',
  'The controls that stopped or slowed you, in a few points.',
);
const CONTACTS = standard('contacts', 'Contacts', '{{contacts}}', true);
const MATRIX = standard(
  'risk',
  'Risk matrix',
  prose(
    'Each open finding is placed by how likely it is to be used against {{customer}}, and by the harm that this would do.',
    '{{riskMatrix}}',
  ),
);
const ROADMAP = standard(
  'roadmap',
  'Remediation roadmap',
  prose(
    'We recommend this order. Of equally severe findings, the quickest to fix comes first. Each can be retested as soon as its fix is in place.',
    '{{roadmap}}',
  ),
);
const byAsset = (title: string): TypeSection =>
  standard('assets', title, prose('What is open on each, for whoever looks after it.', '{{findingsByAsset}}'), true);
const limitations = (text: string): TypeSection =>
  usual('limitations', {
    text: `This report describes the targets as they were during the test ({{testDates}}). ${text}`,
  });
const method = (...paragraphs: string[]): TypeSection => usual('methodology', { text: prose(...paragraphs) });
const closing = [usual('severityRatings'), usual('allLocations')];

export const SHIPPED_TYPES: { name: string; look: Partial<TypeLook> }[] = [
  {
    name: 'Web and API',
    look: {
      notebook: 'Access and accounts\nMap\n  Roles\n  Entry points\n  Technology\nLeads\nDead ends',
      documentType: 'Web application and API test report',
      sections: outline(
        ...[...OPENING, usual('findingsTable'), CHANGES, STRENGTHS, ROADMAP],
        usual('scope', { text: '{{customer}} authorized {{firm}} to test the following.' }),
        toWrite(
          'accounts',
          'Accounts and roles',
          'The accounts that you were given and the role of each. Leave out the passwords.',
        ),
        method(
          'We first mapped the application as each of its users sees it. We then tried to do what each role should not be able to: read or change another user’s data, skip a step, or make the server act on input as if it were code. Every result of a tool was confirmed by hand before it became a finding.',
        ),
        limitations(
          'A later release or change of configuration can add weaknesses, and a test in limited time cannot show that none remains.',
        ),
        ...[usual('findings'), usual('coverage', { appendix: true }), ...closing, CONTACTS, usual('terms')],
      ),
    },
  },
  {
    name: 'Internal network',
    look: {
      notebook:
        'Starting point\nNetwork\nDirectory\n  Accounts\n  Certificates\n  Paths\nCaptured credentials\nWalkthrough',
      documentType: 'Internal penetration test report',
      hiddenFields: ['owasp'],
      sections: outline(
        ...[...OPENING, usual('findingsTable'), MATRIX, CHANGES, ROADMAP],
        usual('scope', { text: '{{customer}} authorized {{firm}} to test the following from inside its network.' }),
        method(
          'We took the place of an attacker who has reached the internal network, for example through one employee’s computer. We listed the hosts and services within reach, looked for ways to obtain credentials, and followed each as far as the rules of the test allowed.',
        ),
        limitations(
          'Hosts that were switched off or out of our reach were not examined. We did not try to stay undetected, so the test says little about how an attack would be noticed.',
        ),
        toWrite(
          'walkthrough',
          'Attack walkthrough',
          'The path from your starting point to the furthest access, as numbered steps. Type # to refer to a finding or a figure.',
        ),
        ...[usual('findings'), byAsset('Findings by host')],
        standard(
          'ports',
          'Hosts and open ports',
          prose('These services answered on the hosts in scope.', '{{hostsAndPorts}}'),
          true,
        ),
        toWrite(
          'compromised',
          'Compromised accounts',
          'Each account whose password or ticket you obtained, so that it can be reset.',
          true,
        ),
        toWrite(
          'cleanup',
          'Changes and clean-up',
          'What you created or changed on which host, and whether you removed it.',
          true,
        ),
        ...[usual('coverage', { appendix: true }), ...closing, CONTACTS, usual('terms')],
      ),
    },
  },
  {
    name: 'Red team',
    look: {
      notebook: 'Objectives\nReconnaissance\nInfrastructure\nInitial access\nMovement\nSigns of detection',
      documentType: 'Red team report',
      classification: 'Strictly confidential',
      hiddenFields: ['cvssVector', 'cwe', 'owasp'],
      severities: {
        critical: { name: 'Critical', meaning: 'Gave us an objective outright, and nothing stood in the way.' },
        high: { name: 'High', meaning: 'Was a necessary step towards an objective, or let such a step go unnoticed.' },
        medium: { name: 'Medium', meaning: 'Made the attack faster or quieter, or would offer another way in.' },
        low: { name: 'Low', meaning: 'Helped us a little, and is worth closing in routine work.' },
        info: { name: 'Observation', meaning: 'Not a weakness in itself, but useful to the defenders.' },
      },
      sections: outline(
        ...OPENING,
        toWrite(
          'objectives',
          'Objectives and outcome',
          'A table of the agreed objectives: whether each was reached, when, and whether it was noticed.',
        ),
        usual('scope', {
          title: 'Scope and rules of engagement',
          text: '{{customer}} authorized {{firm}} to attack the following. Only those who had to know were told of the exercise.',
        }),
        toWrite(
          'scenario',
          'Threat scenario',
          'The adversary that you played, what it wants, and what it is assumed to have at the start.',
        ),
        method(
          'A red team exercise tests people, processes and technology together, against agreed objectives. We chose the quietest path that we could find, and noted the time of each action so that it can be compared with what the defenders saw.',
        ),
        limitations(
          'We followed only the paths that led towards the objectives, so this is not a list of all weaknesses.',
        ),
        toWrite(
          'narrative',
          'Attack narrative',
          'One heading for each phase, from reconnaissance to the objectives. Type # to refer to a finding or a figure.',
        ),
        toWrite(
          'detection',
          'Detection and response',
          'For each action: was it logged, did it raise an alert, and what did the defenders do?',
        ),
        ...[STRENGTHS, usual('findingsTable'), MATRIX, ROADMAP, usual('findings')],
        toWrite('timeline', 'Timeline', 'Each action with its time in UTC, its source and its target.', true),
        toWrite(
          'indicators',
          'Indicators and clean-up',
          'The domains, addresses, files and accounts that you used, and whether each was removed.',
          true,
        ),
        usual('severityRatings', { text: 'A finding is rated by what it contributed to the attack.' }),
        ...[usual('allLocations'), CONTACTS, usual('terms')],
      ),
    },
  },
  {
    name: 'Cloud',
    look: {
      notebook: 'Accounts and roles\nIdentities\nData\nExposure\nLeads',
      documentType: 'Cloud security assessment',
      hiddenFields: ['owasp'],
      sections: outline(
        ...[...OPENING, usual('findingsTable'), MATRIX, CHANGES, ROADMAP],
        usual('scope', { text: '{{customer}} authorized {{firm}} to review the following accounts and resources.' }),
        toWrite(
          'environment',
          'The environment',
          'The provider, regions and main services, and the role that you were given.',
        ),
        method(
          'We read the configuration of identities, networks, storage, keys and logging, and asked of each setting what it would let an outsider, or one stolen identity, do. Where settings combined into a path to more access, we followed that path as far as the rules of the test allowed.',
        ),
        limitations(
          'It covers what {{customer}} configures. The provider’s own infrastructure was not tested, and resources that were created later were not seen.',
        ),
        toWrite(
          'paths',
          'Paths to more access',
          'Each chain of permissions that leads from a small foothold to a large one. Type # to refer to a finding.',
        ),
        ...[
          usual('findings'),
          byAsset('Findings by resource'),
          usual('coverage', { appendix: true }),
          ...closing,
          CONTACTS,
          usual('terms'),
        ],
      ),
    },
  },
  {
    name: 'Mobile',
    look: {
      notebook: 'Builds and devices\nStatic analysis\nStorage\nTraffic\nLeads',
      documentType: 'Mobile application test report',
      hiddenFields: ['owasp'],
      sections: outline(
        ...[...OPENING, usual('findingsTable'), CHANGES, STRENGTHS, ROADMAP],
        usual('scope', {
          text: '{{customer}} authorized {{firm}} to test the following apps and the services behind them.',
        }),
        toWrite(
          'builds',
          'Builds and devices',
          'Each build’s version and hash, and the devices and system versions that you ran it on.',
        ),
        method(
          'We examined the app’s package, watched it run on devices under our control, and tested the services that it talks to. We considered three attackers: one who has the phone in hand, another app on the same phone, and someone on the network between the phone and the server.',
        ),
        limitations(
          'The results hold for the builds that we were given. A build for the store may differ from them in its protections.',
        ),
        ...[
          usual('findings'),
          byAsset('Findings by app and service'),
          usual('coverage', { appendix: true }),
          ...closing,
          CONTACTS,
          usual('terms'),
        ],
      ),
    },
  },
];

export const SHIPPED_PASSAGES = [
  {
    title: 'Tested outside production',
    text: 'We tested an environment that {{customer}} provided for the purpose. Where production is configured differently, its weaknesses may differ too.',
  },
  {
    title: 'Filtering was switched off',
    text: '{{customer}} let our addresses past its filtering, so that we could test the systems behind it. An attacker would have to get round that filtering first.',
  },
  {
    title: 'Handling of data',
    text: 'Where a weakness gave access to data, we read no more than was needed to prove it. Secrets and personal data are masked in this report.',
  },
  {
    title: 'Retesting',
    text: 'Request a retest of each finding in the portal once it is fixed. We repeat its steps and record the result beside it.',
  },
];
