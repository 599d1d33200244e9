import type { CvssVersion } from '@contract/cvss';
import { t } from '@contract/i18n';
import { inSentence } from '@contract/text';

const IMPACT = { H: t('High'), L: t('Low'), N: t('None'), S: t('Safety') };
const LEVEL = { H: t('High'), M: t('Medium'), L: t('Low') };
type Words = Record<string, [name: string, values: Record<string, string>]>;

const SHARED: Words = {
  AV: [t('Attack vector'), { N: t('Network'), A: t('Adjacent'), L: t('Local'), P: t('Physical') }],
  AC: [t('Attack complexity'), LEVEL],
  PR: [t('Privileges required'), IMPACT],
  UI: [t('User interaction'), { N: t('None'), R: t('Required'), P: t('Passive'), A: t('Active') }],
  CR: [t('Confidentiality requirement'), LEVEL],
  IR: [t('Integrity requirement'), LEVEL],
  AR: [t('Availability requirement'), LEVEL],
};

const WORDS: Record<CvssVersion, Words> = {
  '3.1': {
    ...SHARED,
    S: [t('Scope'), { U: t('Unchanged'), C: t('Changed') }],
    C: [t('Confidentiality'), IMPACT],
    I: [t('Integrity'), IMPACT],
    A: [t('Availability'), IMPACT],
    E: [t('Exploit code maturity'), { H: t('High'), F: t('Functional'), P: t('Proof of concept'), U: t('Unproven') }],
    RL: [
      t('Remediation level'),
      { U: t('Unavailable'), W: t('Workaround'), T: t('Temporary fix'), O: t('Official fix') },
    ],
    RC: [t('Report confidence'), { C: t('Confirmed'), R: t('Reasonable'), U: t('Unknown') }],
  },
  '4.0': {
    ...SHARED,
    AT: [t('Attack requirements'), { N: t('None'), P: t('Present') }],
    VC: [t('Vulnerable system confidentiality'), IMPACT],
    VI: [t('Vulnerable system integrity'), IMPACT],
    VA: [t('Vulnerable system availability'), IMPACT],
    SC: [t('Subsequent system confidentiality'), IMPACT],
    SI: [t('Subsequent system integrity'), IMPACT],
    SA: [t('Subsequent system availability'), IMPACT],
    E: [t('Exploit maturity'), { A: t('Attacked'), P: t('Proof of concept'), U: t('Unreported') }],
    S: [t('Safety'), { N: t('Negligible'), P: t('Present') }],
    AU: [t('Automatable'), { N: t('No'), Y: t('Yes') }],
    R: [t('Recovery'), { A: t('Automatic'), U: t('User'), I: t('Irrecoverable') }],
    V: [t('Value density'), { D: t('Diffuse'), C: t('Concentrated') }],
    RE: [t('Response effort'), { ...LEVEL, M: t('Moderate') }],
    U: [t('Provider urgency'), {}],
  },
};

export function wordsFor(version: CvssVersion, metric: string): { name: string; values: Record<string, string> } {
  const [name = '', values = {}] = WORDS[version][metric.replace(/^M/, '')] ?? [];
  return {
    name: metric.startsWith('M') ? t('Modified {name}', { name: inSentence(name) }) : name,
    values: { ...values, X: t('Not defined') },
  };
}

/** The group of a metric that is not a base metric. */
export function groupOf(version: CvssVersion, metric: string): string {
  if (/^(M|[CIA]R$)/.test(metric)) return t('Environmental');
  if (version === '3.1') return t('Temporal');
  return metric === 'E' ? t('Threat') : t('Supplemental');
}
