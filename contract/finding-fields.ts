import { formatDate } from './dates';
import { localized, t } from './i18n';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS, type FindingSection } from './lifecycles/findings';
import type { CustomValues, FieldDefinition, FieldValue } from './schemas/finding-fields';

const builtIn = (key: string, label: string, type: FieldDefinition['type']): FieldDefinition => ({
  key,
  label,
  type,
  choices: [],
  builtIn: true,
});

/** In their first order. */
export const BUILT_IN_FIELDS = localized(() => [
  builtIn('title', t('Title'), 'text'),
  builtIn('severity', t('Severity'), 'choice'),
  builtIn('cvssVector', 'CVSS', 'text'),
  builtIn('category', t('Category'), 'text'),
  builtIn('cwe', t('Weakness'), 'choices'),
  builtIn('locations', t('Locations'), 'text'),
  ...FINDING_SECTIONS.map((key) => builtIn(key, FINDING_SECTION_LABELS[key], 'markdown')),
]);

/** Every finding and every report has these. */
export const FIXED_FIELDS = ['title', 'severity'];

/** The keys of the risk matrix's rows and columns. */
export const MATRIX_FIELDS = ['likelihood', 'impactRating'];

/** What a Word template can show of a finding beside its fields. */
export const FURTHER_TEXTS = ['reference', 'status', 'dueOn', 'cvssScore', 'severityReason'];

type Named = Pick<FieldDefinition, 'key' | 'builtIn'>;

/** How a check, a comment, a change and an error name the field. */
export const pathOf = ({ key, builtIn }: Named): string => (builtIn ? key : `custom.${key}`);

export const ownValue = (custom: CustomValues, key: string): FieldValue | undefined =>
  Object.hasOwn(custom, key) ? custom[key] : undefined;

type Texts = Record<FindingSection, string> & { custom: CustomValues };

/** The value of a field of the type `markdown`. */
export const markdownOf = (finding: Texts, { key, builtIn }: Named): string =>
  builtIn ? finding[key as FindingSection] : String(ownValue(finding.custom, key) ?? '');

export const isMarkdown = ({ type }: Pick<FieldDefinition, 'type'>): boolean => type === 'markdown';

/** The value of a firm's own field, for people. */
export function valueInWords(
  { type, choices }: Pick<FieldDefinition, 'type' | 'choices'>,
  value: FieldValue | null | undefined,
): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'boolean') return value ? t('Yes') : t('No');
  if (type === 'date') return formatDate(String(value));
  return [value]
    .flat()
    .map((each) => choices.find((choice) => choice.value === each)?.label ?? String(each))
    .join(', ');
}

export const cwesOf = ({ cwe, otherCwes }: { cwe: number | null; otherCwes: number[] }): number[] => [
  ...new Set([...(cwe ? [cwe] : []), ...otherCwes]),
];

export const cwesInWords = (finding: Parameters<typeof cwesOf>[0]): string =>
  cwesOf(finding)
    .map((number) => `CWE-${number}`)
    .join(', ');
