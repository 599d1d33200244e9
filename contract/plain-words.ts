import type { z } from 'zod';
import { LOCALE } from './constants';
import { countOf, listOf } from './text';

const REQUIRED = 'This is required.';
const EXPECTED: Record<string, string> = {
  string: 'Enter text.',
  number: 'Enter a number.',
  int: 'Enter a whole number.',
  boolean: 'Answer yes or no.',
  array: 'Send a list.',
};

/** Zod's issues in words for the person who filled in the form. */
export const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined || issue.input === null) return REQUIRED;
  switch (issue.code) {
    case 'invalid_type':
      return EXPECTED[issue.expected];
    case 'invalid_value':
      return `Choose ${listOf(issue.values.map(String), 'disjunction')}.`;
    case 'too_small':
      if (issue.origin === 'string')
        return issue.minimum === 1 ? REQUIRED : `Use at least ${issue.minimum} characters.`;
      return issue.origin === 'array' ? `Give at least ${issue.minimum}.` : `Enter ${issue.minimum} or more.`;
    case 'too_big':
      if (issue.origin === 'string') return `Use at most ${countOf(Number(issue.maximum), 'character')}.`;
      return `${issue.origin === 'array' ? 'Give' : 'Enter'} at most ${issue.maximum.toLocaleString(LOCALE)}.`;
    case 'not_multiple_of':
      return `Use steps of ${issue.divisor}.`;
    default:
      return undefined;
  }
};
