const list = (...items: string[]): string => items.map((item) => `- ${item}`).join('\n');

export const STARTER_CLAUSES = [
  {
    kind: 'deliverables',
    name: 'Usual deliverables',
    text: list(
      'A report for each assessment, with a summary for management and each finding’s evidence, rating and fix.',
      'The same findings in the portal, where you can assign and discuss them.',
      'Word of any critical finding as soon as it is confirmed.',
    ),
  },
  {
    kind: 'assumptions',
    name: 'Usual assumptions',
    text: list(
      'The answers that the price is based on are right. A larger scope is quoted as a change.',
      'You own the targets or have their owner’s consent, and sign an authorization before each test.',
      'The targets and test accounts work from the first day of testing.',
      'Testing is remote, on working days, and leaves out denial of service.',
    ),
  },
] as const;
