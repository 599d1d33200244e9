import type { z } from 'zod';
import { localized, t } from './i18n';
import { listOf } from './text';

const required = (): string => t('This is required.');
const EXPECTED: Record<string, string> = localized(() => ({
  string: t('Enter text.'),
  number: t('Enter a number.'),
  int: t('Enter a whole number.'),
  boolean: t('Answer yes or no.'),
  array: t('Send a list.'),
}));

/** Zod's issues in words for the person who filled in the form. */
export const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined || issue.input === null) return required();
  switch (issue.code) {
    case 'invalid_type':
      return EXPECTED[issue.expected];
    case 'invalid_value':
      return t('Choose {values}.', { values: listOf(issue.values.map(String), 'disjunction') });
    case 'too_small':
      if (issue.origin === 'string')
        return issue.minimum === 1 ? required() : t('Use at least {minimum} characters.', { minimum: issue.minimum });
      return issue.origin === 'array'
        ? t('Give at least {minimum}.', { minimum: issue.minimum })
        : t('Enter {minimum} or more.', { minimum: issue.minimum });
    case 'too_big':
      if (issue.origin === 'string')
        return t('Use at most {maximum, plural, one {# character} other {# characters}}.', {
          maximum: Number(issue.maximum),
        });
      return issue.origin === 'array'
        ? t('Give at most {maximum, number}.', { maximum: issue.maximum })
        : t('Enter at most {maximum, number}.', { maximum: issue.maximum });
    case 'not_multiple_of':
      return t('Use steps of {divisor}.', { divisor: issue.divisor });
    default:
      return undefined;
  }
};
