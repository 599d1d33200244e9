import { perLanguage } from './i18n';

const plain = perLanguage((language) => new Intl.NumberFormat(language));
const tenths = perLanguage(
  (language) => new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
);

export const formatNumber = (value: number): string => plain().format(value);

/** With one decimal, as a CVSS score is given. Nothing for no score. */
export const formatScore = (score: number | null | undefined): string =>
  score === null || score === undefined ? '' : tenths().format(score);

export const hasDecimalComma = (): boolean => formatNumber(0.5).includes(',');
