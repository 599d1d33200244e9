import type { ReactNode } from 'react';
import { formatDate, formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { formatNumber } from '@contract/numbers';
import type { Field } from '@contract/resource/fields';
import type { Reference } from '@contract/schemas/common';
import { valueLabel } from '@contract/words/values';

/** Nothing for an empty field, so that a page can leave it out. */
export function plainValue({ name, kind }: Pick<Field, 'name' | 'kind'>, record: Record<string, unknown>): ReactNode {
  const value = record[name];
  if (value === null || value === undefined) return null;
  switch (kind) {
    case 'boolean':
      return value ? t('Yes') : t('No');
    case 'number':
      return formatNumber(value as number);
    case 'money':
      return formatMoney(value as number, record.currency as string);
    case 'date':
      return formatDate(value as string);
    case 'instant':
      return formatInstant(value as string);
    case 'choice':
    case 'choices':
      return ([value].flat() as string[]).map(valueLabel).join(', ');
    case 'reference':
      return (value as Reference).name;
    default:
      return value as string;
  }
}
