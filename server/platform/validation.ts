import type { z } from 'zod';
import { LOCALE } from '@contract/constants';
import { countOf, listOf } from '@contract/text';
import { badRequest, invalid, type FieldProblems } from './errors';

const REQUIRED = 'This is required.';
const EXPECTED: Record<string, string> = {
  string: 'Enter text.',
  number: 'Enter a number.',
  int: 'Enter a whole number.',
  boolean: 'Answer yes or no.',
  array: 'Send a list.',
};

/** Zod's issues in words for the person who filled in the form. */
const inPlainWords: z.core.$ZodErrorMap = (issue) => {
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

/** Returns the parsed input, or refuses it with a problem for each bad field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  const fields: FieldProblems = {};
  for (const issue of result.error.issues) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) fields[[...issue.path, key].join('.')] = 'This field cannot be used here.';
    } else if (issue.path.length === 0) {
      throw badRequest(issue.code === 'invalid_type' ? 'Send a JSON object.' : issue.message);
    } else {
      fields[issue.path.join('.')] ??= issue.message;
    }
  }
  throw invalid(fields);
}
