import { language, t } from './i18n';
import { formatMoney, type MinorUnits } from './money';
import { answerProblem, daysAdded, isAnswered, lineDays, priceLine, taxOn, type PriceTerms } from './pricing';
import type { Answer, Question, RecordedAnswer } from './schemas/catalog';
import type { LineInput, PricedLine } from './schemas/quotes';

// From answers to priced lines. The builder and the server both call this, so they cannot disagree.

/** A service as it is sold in one currency. */
export interface Offer {
  name: string;
  baseDays: number;
  dayRate: MinorUnits;
  questions: Pick<Question, 'id' | 'text' | 'type' | 'required' | 'daysPerUnit' | 'choices'>[];
}

function labelOf({ choices }: Offer['questions'][number], answer: Answer): string {
  if (typeof answer === 'boolean') return answer ? t('Yes') : t('No');
  return choices.find(({ value }) => value === answer)?.label ?? answer.toLocaleString(language());
}

/** The answers that can be priced. */
export function recordAnswers({ questions }: Pick<Offer, 'questions'>, given: LineInput['answers']): RecordedAnswer[] {
  return questions.flatMap((question) => {
    const value = given[question.id];
    if (!isAnswered(value) || answerProblem(question, value)) return [];
    const days = daysAdded(question, value);
    return { questionId: question.id, question: question.text, value, label: labelOf(question, value), days };
  });
}

const resold = (
  { resalePrice }: LineInput,
  otherwise: MinorUnits,
): Pick<PricedLine, 'resalePrice' | 'hasOwnResale'> => ({
  resalePrice: resalePrice ?? otherwise,
  hasOwnResale: typeof resalePrice === 'number',
});

/** A discount on the whole quote takes the place of the one that a line brought from its last term. */
export const termsOfLine = (terms: PriceTerms, discount: number): PriceTerms => ({
  ...terms,
  discount: terms.discount || discount,
});

export function priceServiceLine(
  line: LineInput,
  offer: Offer,
  terms: PriceTerms,
  planAssessments: number,
): PricedLine {
  const { name, baseDays, dayRate } = offer;
  const answers = recordAnswers(offer, line.answers);
  const override = line.override ?? null;
  const days =
    override?.days ??
    lineDays(
      baseDays,
      answers.map((answer) => answer.days),
    );
  const effort = { days, dayRate, assessmentsPerTerm: line.assessmentsPerTerm ?? planAssessments };
  const discount = line.discount ?? 0;
  const prices = priceLine({ ...effort, listPrice: override?.listPrice }, termsOfLine(terms, discount));
  return {
    ...{ serviceId: line.serviceId ?? null, name, baseDays, answers, override, ...effort, ...prices },
    ...{ discount, bundle: line.bundle ?? 0, recurs: true },
    ...resold(line, prices.resalePrice),
  };
}

/** Free text, such as travel. Its price is passed on as it is, with no discount or markup. */
export function priceFixedLine(line: LineInput): PricedLine {
  const price = line.price ?? 0;
  return {
    ...{ serviceId: null, name: line.name ?? '', baseDays: 0, answers: [], override: null },
    ...{ days: 0, dayRate: 0, assessmentsPerTerm: 0, listPrice: price, wholesalePrice: price },
    ...{ discount: 0, bundle: 0, recurs: line.recurs ?? false },
    ...resold(line, price),
  };
}

export type Totals = Record<'subtotal' | 'tax' | 'total' | 'listTotal' | 'wholesaleTotal' | 'margin', MinorUnits>;

export function totalsOf(lines: PricedLine[], taxRate: number): Totals {
  const sum = (price: 'listPrice' | 'wholesalePrice' | 'resalePrice'): MinorUnits =>
    lines.reduce((total, line) => total + line[price], 0);
  const [subtotal, wholesaleTotal] = [sum('resalePrice'), sum('wholesalePrice')];
  const tax = taxOn(subtotal, taxRate);
  return {
    subtotal,
    tax,
    total: subtotal + tax,
    listTotal: sum('listPrice'),
    wholesaleTotal,
    margin: subtotal - wholesaleTotal,
  };
}

/** A stored line as the input that would make it again. */
export function asInput(line: PricedLine & Pick<LineInput, 'id' | 'projectId'>): LineInput {
  const { id, serviceId, projectId, name, override, assessmentsPerTerm, discount, bundle, recurs } = line;
  const answers = Object.fromEntries(line.answers.map(({ questionId, value }) => [questionId, value]));
  const shared = { id, answers, resalePrice: line.hasOwnResale ? line.resalePrice : null };
  return serviceId
    ? { ...shared, serviceId, projectId, assessmentsPerTerm, override, discount, bundle }
    : { ...shared, name, recurs, price: line.listPrice };
}

export const effortOf = (line: Pick<PricedLine, 'assessmentsPerTerm' | 'days'>): string =>
  t(
    '{assessmentsPerTerm, plural, one {# assessment} other {# assessments}} of {days, plural, one {# day} other {# days}}',
    { assessmentsPerTerm: line.assessmentsPerTerm, days: line.days },
  );

/** Why a line costs what it does, step by step, as labels and amounts. It is for sellers alone. */
export function explainLine(line: PricedLine, quoted: PriceTerms, currency: string): [string, string][] {
  if (!line.serviceId) return [];
  const terms = termsOfLine(quoted, line.discount);
  const { days, dayRate, assessmentsPerTerm, override } = line;
  const money = (amount: MinorUnits): string => formatMoney(amount, currency);
  const listWith = (some: Partial<PriceTerms>): MinorUnits =>
    priceLine({ days, dayRate, assessmentsPerTerm }, { ...terms, planDiscount: 0, discount: 0, ...some }).listPrice;
  const [gross, planned] = [listWith({}), listWith({ planDiscount: terms.planDiscount })];
  const discounted = listWith(terms);
  const margin = line.resalePrice - line.wholesalePrice;
  const added = line.answers.filter((answer) => answer.days > 0);
  const steps: ([string, string] | false)[] = [
    [t('Base effort'), t('{count, plural, one {# day} other {# days}}', { count: line.baseDays })],
    ...added.map((answer): [string, string] => [
      `${answer.question} ${answer.label}`,
      `+${t('{count, plural, one {# day} other {# days}}', { count: answer.days })}`,
    ]),
    [
      typeof override?.days === 'number'
        ? t('Days set by hand: {reason}', { reason: override.reason })
        : t('Rounded up to half a day'),
      t('{count, plural, one {# day} other {# days}}', { count: days }),
    ],
    [
      `${assessmentsPerTerm} × ${t('{count, plural, one {# day} other {# days}}', { count: days })} × ${money(dayRate)}`,
      money(gross),
    ],
    terms.planDiscount > 0 && [
      t('Plan discount, {planDiscount, number}%', { planDiscount: terms.planDiscount }),
      money(planned - gross),
    ],
    terms.discount > 0 && [
      `${quoted.discount ? t('Quote discount') : t('Last term’s discount')}, ${terms.discount}%`,
      money(discounted - planned),
    ],
    typeof override?.listPrice === 'number' && [
      t('Price set by hand: {reason}', { reason: override.reason }),
      money(line.listPrice - discounted),
    ],
    terms.wholesaleDiscount > 0 && [
      t('Wholesale discount, {wholesaleDiscount, number}%', { wholesaleDiscount: terms.wholesaleDiscount }),
      money(line.wholesalePrice - line.listPrice),
    ],
    margin !== 0 && [
      line.hasOwnResale ? t('Partner’s margin') : t('Partner’s markup, {markup, number}%', { markup: terms.markup }),
      money(margin),
    ],
  ];
  return steps.filter((step) => step !== false);
}
