import type { findingFields } from '../../schema/findings';

type ReadyMade = Pick<typeof findingFields.$inferInsert, 'key' | 'label' | 'type' | 'choices' | 'help'>;

const LEVELS = ['Low', 'Medium', 'High'].map((label) => ({ value: label.toLowerCase(), label }));

const OWASP_2025 = [
  'Broken Access Control',
  'Security Misconfiguration',
  'Software Supply Chain Failures',
  'Cryptographic Failures',
  'Injection',
  'Insecure Design',
  'Authentication Failures',
  'Software or Data Integrity Failures',
  'Security Logging and Alerting Failures',
  'Mishandling of Exceptional Conditions',
].map((name, index) => {
  const value = `A${String(index + 1).padStart(2, '0')}:2025`;
  return { value, label: `${value} ${name}` };
});

/** The risk matrix reads the first two and the roadmap the third. Their choices go from the lowest to the highest. */
export const READY_MADE: ReadyMade[] = [
  { key: 'likelihood', label: 'Likelihood', type: 'choice', choices: LEVELS, help: 'Places it in the risk matrix.' },
  {
    key: 'impactRating',
    label: 'Impact rating',
    type: 'choice',
    choices: LEVELS,
    help: 'Places it in the risk matrix.',
  },
  { key: 'effort', label: 'Effort to fix', type: 'choice', choices: LEVELS, help: 'Orders the roadmap.' },
  { key: 'owasp', label: 'OWASP category', type: 'choice', choices: OWASP_2025 },
  { key: 'tags', label: 'Tags', type: 'choices' },
];
