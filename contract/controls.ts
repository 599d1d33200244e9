/** A control is written `framework:id`, such as `pci:6.2.4`. The standards' own texts are not the portal's to show. */
export const FRAMEWORKS = {
  owasp: { name: 'OWASP Top 10:2025', example: 'A05', form: /^A(0[1-9]|10)$/ },
  asvs: { name: 'ASVS 5.0', example: 'V1.2.4', form: /^V([1-9]|1[0-7])(\.\d\d?){1,2}$/ },
  pci: { name: 'PCI DSS 4', example: '6.2.4', form: /^([1-9]|1[0-2]|A[1-3])(\.\d\d?){1,4}$/ },
  iso: { name: 'ISO 27001:2022', example: 'A.8.28', form: /^A\.[5-8]\.\d\d?$/ },
  soc2: { name: 'SOC 2', example: 'CC6.1', form: /^(CC[1-9]|A1|C1|PI1|P[1-8])\.\d$/ },
};
export type Framework = keyof typeof FRAMEWORKS;
export const FRAMEWORK_KEYS = Object.keys(FRAMEWORKS) as Framework[];

export const idsIn = (controls: string[], framework: Framework): string[] =>
  controls.flatMap((control) => (control.startsWith(`${framework}:`) ? control.slice(framework.length + 1) : []));

export const isControl = (control: string): boolean =>
  FRAMEWORK_KEYS.some((key) => idsIn([control], key).some((id) => FRAMEWORKS[key].form.test(id)));

export const nameOfControl = (control: string): string =>
  control.replace(/^(\w+):/, (_all, key: Framework) => `${FRAMEWORKS[key].name} `);

const rankOf = (control: string): number => FRAMEWORK_KEYS.findIndex((key) => control.startsWith(`${key}:`));
export const inOrder = (controls: string[]): string[] =>
  [...new Set(controls)].sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b, 'en', { numeric: true }));
