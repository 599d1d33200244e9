import { z } from 'zod';
import { DEFAULT_PAGE_SIZE } from '../constants';
import { t } from '../i18n';
import { LIMITS } from '../limits';
import { storable } from '../text';
import type { RecordsSpec } from './spec';
import { bareType } from './views';

const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/, { error: () => t('Enter a whole number, 0 or more.') })
  .transform(Number);
export const withoutDirection = (sort: string): string => sort.replace(/^-/, '');

/** A filter's value arrives as text, once or several times. */
function filterValues(field: z.ZodType): z.ZodType {
  const type = bareType(field instanceof z.ZodArray ? field.element : field);
  let one: z.ZodType = type instanceof z.ZodString ? type.overwrite(storable) : type;
  if (type instanceof z.ZodBoolean) one = z.stringbool({ error: () => t('Choose true or false.') });
  if (type instanceof z.ZodNumber) one = wholeNumber;
  return z.preprocess((value) => [value].flat(), z.array(one).max(LIMITS.listRows)).optional();
}

/** The query that the list takes from a reader with this view. */
export function listQuerySchema(spec: RecordsSpec, { shape }: z.ZodObject): z.ZodObject {
  const filters = ['id', ...(spec.filters ?? [])].filter((name) => name in shape);
  const sorts = ['id', 'createdAt', ...spec.sort.map(withoutDirection)].filter((name) => name in shape);
  const named = Object.entries(spec.namedFilters ?? {});
  return z.strictObject({
    offset: wholeNumber.default(0).describe('How many rows to skip'),
    limit: wholeNumber
      .pipe(z.number().min(1).max(LIMITS.listRows))
      .default(DEFAULT_PAGE_SIZE)
      .describe(`Rows in the reply: ${DEFAULT_PAGE_SIZE} unless given, ${LIMITS.listRows} at most`),
    sort: z.enum([...new Set(sorts)]).optional(),
    direction: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['ASC', 'DESC']))
      .optional()
      .describe('ASC or DESC'),
    q: z
      .string()
      .trim()
      .max(500)
      .overwrite(storable)
      .optional()
      .describe('Text to search for, whatever its case and accents'),
    ...Object.fromEntries(filters.map((name) => [name, filterValues(shape[name] as z.ZodType)])),
    ...Object.fromEntries(named.map(([name, filter]) => [name, filter.optional()])),
  });
}
