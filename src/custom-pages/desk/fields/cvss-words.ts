import type { CvssVersion } from '@contract/cvss';

const IMPACT = { H: 'High', L: 'Low', N: 'None', S: 'Safety' };
const LEVEL = { H: 'High', M: 'Medium', L: 'Low' };
type Words = Record<string, [name: string, values: Record<string, string>]>;

const SHARED: Words = {
  AV: ['Attack vector', { N: 'Network', A: 'Adjacent', L: 'Local', P: 'Physical' }],
  AC: ['Attack complexity', LEVEL],
  PR: ['Privileges required', IMPACT],
  UI: ['User interaction', { N: 'None', R: 'Required', P: 'Passive', A: 'Active' }],
  CR: ['Confidentiality requirement', LEVEL],
  IR: ['Integrity requirement', LEVEL],
  AR: ['Availability requirement', LEVEL],
};

const WORDS: Record<CvssVersion, Words> = {
  '3.1': {
    ...SHARED,
    S: ['Scope', { U: 'Unchanged', C: 'Changed' }],
    C: ['Confidentiality', IMPACT],
    I: ['Integrity', IMPACT],
    A: ['Availability', IMPACT],
    E: ['Exploit code maturity', { H: 'High', F: 'Functional', P: 'Proof of concept', U: 'Unproven' }],
    RL: ['Remediation level', { U: 'Unavailable', W: 'Workaround', T: 'Temporary fix', O: 'Official fix' }],
    RC: ['Report confidence', { C: 'Confirmed', R: 'Reasonable', U: 'Unknown' }],
  },
  '4.0': {
    ...SHARED,
    AT: ['Attack requirements', { N: 'None', P: 'Present' }],
    VC: ['Vulnerable system confidentiality', IMPACT],
    VI: ['Vulnerable system integrity', IMPACT],
    VA: ['Vulnerable system availability', IMPACT],
    SC: ['Subsequent system confidentiality', IMPACT],
    SI: ['Subsequent system integrity', IMPACT],
    SA: ['Subsequent system availability', IMPACT],
    E: ['Exploit maturity', { A: 'Attacked', P: 'Proof of concept', U: 'Unreported' }],
    S: ['Safety', { N: 'Negligible', P: 'Present' }],
    AU: ['Automatable', { N: 'No', Y: 'Yes' }],
    R: ['Recovery', { A: 'Automatic', U: 'User', I: 'Irrecoverable' }],
    V: ['Value density', { D: 'Diffuse', C: 'Concentrated' }],
    RE: ['Response effort', { ...LEVEL, M: 'Moderate' }],
    U: ['Provider urgency', {}],
  },
};

export function wordsFor(version: CvssVersion, metric: string): { name: string; values: Record<string, string> } {
  const [name = '', values = {}] = WORDS[version][metric.replace(/^M/, '')] ?? [];
  return {
    name: metric.startsWith('M') ? `Modified ${name.toLowerCase()}` : name,
    values: { ...values, X: 'Not defined' },
  };
}

/** The group of a metric that is not a base metric. */
export function groupOf(version: CvssVersion, metric: string): string {
  if (/^(M|[CIA]R$)/.test(metric)) return 'Environmental';
  if (version === '3.1') return 'Temporal';
  return metric === 'E' ? 'Threat' : 'Supplemental';
}
