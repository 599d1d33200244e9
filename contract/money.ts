import { LOCALE } from './constants';

/** A whole number of a currency's smallest unit. */
export type MinorUnits = number;

const currencyFormat = (currency: string): Intl.NumberFormat =>
  new Intl.NumberFormat(LOCALE, { style: 'currency', currency });

export function minorUnitsPerMajor(currency: string): number {
  return 10 ** (currencyFormat(currency).resolvedOptions().maximumFractionDigits ?? 2);
}

export function formatMoney(amount: MinorUnits, currency: string): string {
  return currencyFormat(currency).format(amount / minorUnitsPerMajor(currency));
}
