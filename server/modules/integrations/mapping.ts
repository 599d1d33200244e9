import { z } from 'zod';
import { t } from '@contract/i18n';
import { SEVERITIES, type Severity } from '@contract/severity';
import { folded } from '@contract/text';
import type { Connection, Field } from './kind';

// The settings by which a customer fits tickets to its own tracker.

export const commaList = (value: unknown): string[] =>
  (typeof value === 'string' ? value : '').split(',').flatMap((each) => each.trim() || []);

const plain = (name: string): string => folded(name).replace(/[^\p{L}\p{N}]/gu, '');
export const sameName = (a: string | undefined, b: string): boolean => a !== undefined && plain(a) === plain(b);

export function prioritiesField(label: string, initial: string, form?: { pattern: RegExp; advice: string }): Field {
  return {
    ...{ name: 'priorities', type: 'severities', label, initial, isRequired: true, isAdvanced: true },
    check(value) {
      const each = commaList(value);
      if (each.length !== SEVERITIES.length) return t('Give one for each of the five severities.');
      return form && !each.every((one) => form.pattern.test(one)) && form.advice;
    },
  };
}

export const priorityFor = ({ settings }: Connection, severity: Severity): string =>
  commaList(settings.priorities)[SEVERITIES.indexOf(severity)] ?? '';

function parseFurther(text: string): Record<string, unknown> | undefined {
  if (!text.startsWith('{')) {
    const pairs = (text.match(/\S.*/g) ?? []).map((line) =>
      /^([^=]+)=(.+)/
        .exec(line)
        ?.slice(1)
        .map((part) => part.trim()),
    );
    return pairs.every(Boolean) ? (Object.fromEntries(pairs as string[][]) as Record<string, string>) : undefined;
  }
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export const furtherField = (example: string): Field => ({
  ...{ name: 'furtherFields', type: 'lines', label: t('Further fields'), isAdvanced: true },
  help: t('For required fields, and any others to set on a new ticket. One on each line, such as {example}', {
    example,
  }),
  check: (text) => !parseFurther(text) && t('Give one on each line, such as {example}, or a JSON object.', { example }),
});

export const furtherValues = ({ settings }: Connection): Record<string, unknown> =>
  parseFurther(String(settings.furtherFields ?? '')) ?? {};

const NO_FIX = [
  ...["Won't Do", "Won't Fix", 'Will Not Fix', 'Not Planned', 'Duplicate', 'Cannot Reproduce', 'Incomplete', 'Invalid'],
  ...[
    'Declined',
    'Decline',
    'Rejected',
    'Reject',
    'Cancel',
    'Canceled',
    'Cancelled',
    'Deferred',
    'Obsolete',
    'Removed',
  ],
  ...['As Designed', 'Not a Bug', 'Known Error', 'False Positive', 'Risk Accepted', 'No Resolution Provided'],
  ...['Not Solved (Not Reproducible)', 'Not Solved (Too Costly)', 'Copied to Backlog'],
];

export const noFixField = (things: string): Field => ({
  ...{ name: 'noFix', label: t('Names that mean “not fixed”'), isAdvanced: true },
  help: t(
    'Your own {things}, with commas between. Closing a ticket so requests no retest. “Won’t Do”, “Duplicate” and the like are known.',
    { things },
  ),
});

export const meansNoFix = ({ settings }: Connection, ...names: (string | undefined)[]): boolean =>
  [...NO_FIX, ...commaList(settings.noFix)].some((known) => names.some((name) => sameName(name, known)));
