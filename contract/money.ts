import { LOCALE } from './constants';

/** A whole number of a currency's smallest unit. */
export type MinorUnits = number;

// Making a formatter costs far more than using one, and an export needs one for every amount.
const formats = new Map<string, Intl.NumberFormat>();

function currencyFormat(currency: string): Intl.NumberFormat {
  const format = formats.get(currency) ?? new Intl.NumberFormat(LOCALE, { style: 'currency', currency });
  formats.set(currency, format);
  return format;
}

export const decimalsOf = (currency: string): number =>
  currencyFormat(currency).resolvedOptions().maximumFractionDigits ?? 2;

export const minorUnitsPerMajor = (currency: string): number => 10 ** decimalsOf(currency);

export function formatMoney(amount: MinorUnits, currency: string): string {
  return currencyFormat(currency).format(amount / minorUnitsPerMajor(currency));
}

/** As it is typed: `1250.00`. */
export function plainAmount(amount: MinorUnits, currency: string): string {
  return (amount / minorUnitsPerMajor(currency)).toFixed(decimalsOf(currency));
}

/** Reads `1,250.5` exactly. It refuses more decimals than the currency has, and a comma that parts no thousands. */
export function parseMoney(text: string, currency: string): MinorUnits | undefined {
  const [, whole, fraction = ''] = /^(\d{1,13}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d*))?$/.exec(text.trim()) ?? [];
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
