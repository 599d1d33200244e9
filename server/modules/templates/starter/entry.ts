import type { NewTemplate } from '@contract/schemas/templates';

interface Entry {
  title: string;
  category: string;
  cwe: number;
  /** The base metrics of CVSS 3.1. */
  metrics: string;
  /** The ids of the checklists' steps that it is the outcome of. */
  checks: string;
  rules?: string;
  description: string;
  impact: string;
  steps: string[];
}

export function tagged(tag: string, entries: Entry[]): NewTemplate[] {
  return entries.map(({ metrics, checks, rules, steps, ...entry }) => ({
    ...entry,
    tags: [tag],
    cvssVector: `CVSS:3.1/${metrics}`,
    stepCodes: checks.split(' '),
    scannerRules: rules?.split(' ') ?? [],
    remediation: steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
    references: `- [CWE-${entry.cwe}](https://cwe.mitre.org/data/definitions/${entry.cwe}.html)`,
  }));
}
