import { language, perLanguage } from './i18n';
import { hasDecimalComma } from './numbers';

/** A whole number of a currency's smallest unit. */
export type MinorUnits = number;

// Making a formatter costs far more than using one, and an export needs one for every amount.
const formats = perLanguage(() => new Map<string, Intl.NumberFormat>());

function currencyFormat(currency: string): Intl.NumberFormat {
  const format = formats().get(currency) ?? new Intl.NumberFormat(language(), { style: 'currency', currency });
  formats().set(currency, format);
  return format;
}

export const decimalsOf = (currency: string): number =>
  currencyFormat(currency).resolvedOptions().maximumFractionDigits ?? 2;

export const minorUnitsPerMajor = (currency: string): number => 10 ** decimalsOf(currency);

export function formatMoney(amount: MinorUnits, currency: string): string {
  return currencyFormat(currency).format(amount / minorUnitsPerMajor(currency));
}

/** Between English and the reader's way to write a number. Some languages part thousands with a space. */
const withSignsSwapped = (text: string): string =>
  hasDecimalComma() ? text.replace(/[.,\s]/g, (sign) => (sign === ',' ? '.' : ',')) : text;

/** As it is typed: `1250.00`, or `1250,00` in German. */
export function plainAmount(amount: MinorUnits, currency: string): string {
  return withSignsSwapped((amount / minorUnitsPerMajor(currency)).toFixed(decimalsOf(currency)));
}

/** Reads `1,250.5` exactly. It refuses more decimals than the currency has, and a comma that parts no thousands. */
export function parseMoney(text: string, currency: string): MinorUnits | undefined {
  const [, whole, fraction = ''] =
    /^(\d{1,13}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d*))?$/.exec(withSignsSwapped(text.trim())) ?? [];
  const decimals = decimalsOf(currency);
  if (!whole || fraction.length > decimals) return undefined;
  return Number(whole.replaceAll(',', '') + fraction.padEnd(decimals, '0'));
}

/** Splits an amount in proportion to whole weights, into parts that add up to it exactly. All zero weighs evenly. */
export function apportion(amount: MinorUnits, weights: number[]): MinorUnits[] {
  const parts = weights.map((weight) => BigInt(weights.some(Boolean) ? weight : 1));
  const whole = parts.reduce((sum, part) => sum + part, 0n);
  let [weighed, given] = [0n, 0];
  return parts.map((part) => {
    weighed += part;
    const share = Number((BigInt(amount) * weighed) / whole) - given;
    given += share;
    return share;
  });
}

export const sumOf = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);
