import { z } from 'zod';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { bareType } from '@contract/resource/views';
import { ROLE_LABELS } from '@contract/roles';
import type { DescribedField } from '@contract/schemas/changes';
import { Amount, CalendarDate, Id, Instant, Money, SignedMoney } from '@contract/schemas/common';
import { inSentence } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import { valueLabel } from '@contract/words/values';
import { inWords } from '../resource/export';
import type { ChangeRow, Values } from './changes';
import { differences, LONG_TEXT } from './keeping';

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const unwrapped = (type: z.core.$ZodType | undefined): z.ZodType =>
  type instanceof z.ZodDefault || type instanceof z.ZodPrefault ? unwrapped(type.unwrap()) : bareType(type);

function valueInWords(type: z.ZodType, value: unknown, currency: string | null): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) {
    const element = unwrapped(type instanceof z.ZodArray ? type.element : undefined);
    return value.map((each) => valueInWords(element, each, currency)).join(value.some(isObject) ? '\n' : ', ');
  }
  const isMoney = [Money, SignedMoney, Amount].some((each) => each === type);
  if (typeof value === 'number') return isMoney && currency ? formatMoney(value, currency) : String(value);
  if (typeof value !== 'string') return inWords(value);
  if (type === CalendarDate) return formatDate(value);
  if (!(type instanceof z.ZodEnum)) return value;
  return (Reflect.get(ROLE_LABELS, value) as string | undefined) ?? valueLabel(value);
}

interface Describing {
  shape: z.ZodRawShape;
  /** The names of the records that values point at, by id. */
  names: Map<unknown, string>;
}

function describeField(
  name: string,
  { from, to }: Values[string],
  { shape, names }: Describing,
  currency: string | null,
): DescribedField[] {
  const type = unwrapped(shape[name]);
  const label = type?.meta()?.title ?? fieldLabel(name);
  if (/Id$/.test(name) && [from, to].some((id) => Id.safeParse(id).success)) {
    const named = (id: unknown): string => (id === null ? '' : (names.get(id) ?? t('Another record')));
    return [{ name, label: fieldLabel(name.slice(0, -2)), kind: 'plain', from: named(from), to: named(to) }];
  }
  if ([from, to].some(isObject)) {
    // Of a group of values, such as the day rates, only those that differ.
    const [before, after] = [from, to].map((value) => (isObject(value) ? value : {})) as [object, object];
    const parts = differences(before, after, Object.keys({ ...before, ...after }));
    return Object.entries(parts).flatMap(([key, values]) => {
      const part =
        type instanceof z.ZodRecord ? type.valueType : ((type as z.ZodObject | undefined)?.shape?.[key] as z.ZodType);
      const code = /^[A-Z]{3}$/.test(key) ? key : undefined;
      return describeField(key, values, { shape: { [key]: part }, names }, code ?? currency).map((inner) => ({
        ...inner,
        name: `${name}.${inner.name}`,
        label: `${label}: ${code ?? inSentence(inner.label)}`,
      }));
    });
  }
  const words = { from: valueInWords(type, from, currency), to: valueInWords(type, to, currency) };
  const isLong = Object.values(words).some((text) => text.length > LONG_TEXT || text.includes('\n'));
  return [{ name, label, kind: type === Instant ? 'instant' : isLong ? 'long' : 'plain', ...words }];
}

export function describe(change: ChangeRow, fields: Values, describing: Describing): DescribedField[] {
  const order = Object.keys(describing.shape);
  const place = (name: string): number => Math.max(order.indexOf(name), order.indexOf(name.replace(/Id$/, '')));
  return [
    ...Object.entries(fields)
      .toSorted(([one], [other]) => place(one) - place(other))
      .flatMap(([name, values]) => describeField(name, values, describing, change.currency))
      .filter(({ from, to }) => from !== '' || to !== ''),
    ...change.secrets.map((name) => ({ name, label: fieldLabel(name), kind: 'secret' as const, from: '', to: '' })),
  ];
}
