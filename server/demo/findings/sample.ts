import { codeBlock } from '@contract/code-block';
import type { NewFinding } from '@contract/schemas/findings';

export interface SampleFinding extends NewFinding {
  /** `HOST` in it stands for the tested host. */
  evidence: string;
  place: string;
  /** One line for the executive summary. */
  inBrief: string;
  screenshot?: { file: string; caption: string };
}

export const shown = (lead: string, ...lines: string[]): string => `${lead}\n\n${codeBlock(lines.join('\n'))}`;
export const cvss = (metrics: string): string => `CVSS:3.1/${metrics}`;
