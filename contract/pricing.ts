import { t } from './i18n';
import type { MinorUnits } from './money';
import type { Answer, Question } from './schemas/catalog';

type PricedQuestion = Pick<Question, 'type' | 'required' | 'daysPerUnit' | 'choices'>;

const MOST_UNITS = 100_000;

export function isAnswered(answer: Answer | null | undefined): answer is Answer {
  return answer !== undefined && answer !== null && answer !== '';
}

/** Why this answer cannot be priced, if it cannot. */
export function answerProblem(
  question: Pick<Question, 'type' | 'required'> & { choices: { value: string }[] },
  answer: Answer | null | undefined,
): string | undefined {
  if (!isAnswered(answer)) return question.required ? t('Answer this question.') : undefined;
  switch (question.type) {
    case 'number':
      return Number.isInteger(answer) && Number(answer) >= 0 && Number(answer) <= MOST_UNITS
        ? undefined
        : t('Enter a whole number from 0 to 100,000.');
    case 'boolean':
      return typeof answer === 'boolean' ? undefined : t('Answer yes or no.');
    case 'choice':
      return question.choices.some((choice) => choice.value === answer) ? undefined : t('Pick one of the choices.');
    case 'text':
      return typeof answer === 'string' ? undefined : t('Enter text.');
  }
}

// Days are summed in thousandths, since 0.1 + 0.2 in floating point would round up half a day too far.
const thousandths = (days: number): number => Math.round(days * 1000);

export function daysAdded(question: PricedQuestion, answer: Answer): number {
  if (question.type === 'text') return 0;
  if (question.type === 'choice') return question.choices.find((choice) => choice.value === answer)?.days ?? 0;
  return (Number(answer) * thousandths(question.daysPerUnit)) / 1000;
}

/** Base days plus what the answers add, rounded up to half a day. */
export function lineDays(baseDays: number, added: readonly number[]): number {
  const total = added.reduce((sum, days) => sum + thousandths(days), thousandths(baseDays));
  return Math.ceil(total / 500) / 2;
}

/** Discounts and markup are percentages with at most two decimals. */
export interface PriceTerms {
  planDiscount: number;
  /** What staff take off this quote. */
  discount: number;
  wholesaleDiscount: number;
  markup: number;
}

export interface LinePrices {
  listPrice: MinorUnits;
  wholesalePrice: MinorUnits;
  resalePrice: MinorUnits;
}

/** `halves` half minor units, changed by each percentage in exact arithmetic and rounded once, half up. */
function adjusted(halves: bigint, ...percentages: number[]): MinorUnits {
  const numerator = percentages.reduce((value, each) => value * BigInt(10_000 + Math.round(each * 100)), halves);
  const denominator = 2n * 10_000n ** BigInt(percentages.length);
  return Number((numerator + denominator / 2n) / denominator);
}

/** The vendor pays list less its discount, and by default resells at what it pays plus its markup. */
export function priceLine(
  line: { days: number; dayRate: MinorUnits; assessmentsPerTerm: number; listPrice?: MinorUnits | null },
  { planDiscount, discount, wholesaleDiscount, markup }: PriceTerms,
): LinePrices {
  const worked = BigInt(line.days * 2) * BigInt(line.dayRate) * BigInt(line.assessmentsPerTerm);
  // A list price that staff set is final: the plan's and the quote's discounts are not taken off it again.
  const [halves, toList] =
    typeof line.listPrice === 'number' ? [2n * BigInt(line.listPrice), []] : [worked, [-planDiscount, -discount]];
  return {
    listPrice: adjusted(halves, ...toList),
    wholesalePrice: adjusted(halves, ...toList, -wholesaleDiscount),
    resalePrice: adjusted(halves, ...toList, -wholesaleDiscount, markup),
  };
}

/** Rounded once on the sum of the lines, half up. The rate is a percentage with at most three decimals. */
export function taxOn(subtotal: MinorUnits, taxRate: number): MinorUnits {
  return Number((BigInt(subtotal) * BigInt(thousandths(taxRate)) + 50_000n) / 100_000n);
}
