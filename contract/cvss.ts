import calculator from 'ae-cvss-calculator';
import { severityOfScore, type Severity } from './severity';
import { listOf } from './text';

/** Each metric with the values that the standard allows it, in the standard's order. */
function metrics(table: string): Map<string, string[]> {
  const entries = table.split(' ').map((entry) => entry.split(':') as [string, string]);
  return new Map(entries.map(([metric, values]) => [metric, values.split(',')]));
}

// The calculator scores a vector with a missing or unknown metric without complaint, so we check first.
export const CVSS_VERSIONS = {
  '3.1': {
    Calculator: calculator.Cvss3P1,
    base: metrics('AV:N,A,L,P AC:L,H PR:N,L,H UI:N,R S:U,C C:H,L,N I:H,L,N A:H,L,N'),
    optional: metrics(
      'E:H,F,P,U RL:U,W,T,O RC:C,R,U CR:H,M,L IR:H,M,L AR:H,M,L ' +
        'MAV:N,A,L,P MAC:L,H MPR:N,L,H MUI:N,R MS:U,C MC:H,L,N MI:H,L,N MA:H,L,N',
    ),
  },
  '4.0': {
    Calculator: calculator.Cvss4P0,
    base: metrics('AV:N,A,L,P AC:L,H AT:N,P PR:N,L,H UI:N,P,A VC:H,L,N VI:H,L,N VA:H,L,N SC:H,L,N SI:H,L,N SA:H,L,N'),
    optional: metrics(
      'E:A,P,U CR:H,M,L IR:H,M,L AR:H,M,L MAV:N,A,L,P MAC:L,H MAT:N,P MPR:N,L,H MUI:N,P,A ' +
        'MVC:H,L,N MVI:H,L,N MVA:H,L,N MSC:H,L,N MSI:S,H,L,N MSA:S,H,L,N ' +
        'S:N,P AU:N,Y R:A,U,I V:D,C RE:L,M,H U:Clear,Green,Amber,Red',
    ),
  },
};

export type CvssVersion = keyof typeof CVSS_VERSIONS;
export type CvssResult = { vector: string; score: number; severity: Severity } | { problem: string };

/** Scores a CVSS 3.0, 3.1 or 4.0 vector, however it is spaced, bracketed or capitalised. Its metrics tell a missing version. */
export function scoreCvss(typed: string): CvssResult {
  const parts = typed
    .replace(/[\s()[\]]/g, '')
    .toUpperCase()
    .split('/')
    .filter(Boolean);
  const has = (metric: string): boolean => parts.some((part) => part.startsWith(`${metric}:`));
  if (has('AU') && !has('AT')) return { problem: 'This is a CVSS 2 vector. Give one of version 3 or 4.' };
  const prefix = parts[0]?.startsWith('CVSS') ? parts.shift() : has('AV') && `CVSS:${has('AT') ? '4.0' : '3.1'}`;
  const version = /^CVSS:?V?(3\.[01]|4\.0)$/.exec(prefix || '')?.[1];
  if (!version) return { problem: 'Start the vector with CVSS:3.1/ or CVSS:4.0/.' };

  // 3.0 has the metrics of 3.1, and rounds differently.
  const { base, optional, ...own } = CVSS_VERSIONS[version === '4.0' ? version : '3.1'];
  const Calculator = version === '3.0' ? calculator.Cvss3P0 : own.Calculator;
  const chosen = new Map<string, string>();
  for (const part of parts) {
    const [metric = '', ...rest] = part.split(':');
    const allowed = base.get(metric) ?? optional.get(metric)?.concat('X');
    if (!allowed) return { problem: `CVSS ${version} has no metric ${metric}.` };
    if (chosen.has(metric)) return { problem: `The metric ${metric} appears twice.` };
    const value = allowed.find((each) => each.toUpperCase() === rest.join(':'));
    if (!value) return { problem: `The metric ${metric} must be ${listOf(allowed, 'disjunction')}.` };
    chosen.set(metric, value);
  }
  const missing = [...base.keys()].filter((metric) => !chosen.has(metric));
  if (missing.length > 0) return { problem: `The vector lacks ${listOf(missing)}.` };

  const ordered = [...base.keys(), ...optional.keys()].filter((metric) => chosen.has(metric));
  const vector = [`CVSS:${version}`, ...ordered.map((metric) => `${metric}:${chosen.get(metric)}`)].join('/');
  const score = new Calculator(vector).calculateScores().overall;
  return { vector, score, severity: severityOfScore(score) };
}
