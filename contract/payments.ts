import { addMonths, type CalendarDate } from './dates';
import { localized, t } from './i18n';
import { apportion, type MinorUnits } from './money';
import type { PaymentStep } from './schemas/orders';
import { inSentence } from './text';

export const ALL_ON_SIGNING: PaymentStep[] = [{ due: 'signing', percent: 100 }];

export const DUE_LABELS: Record<PaymentStep['due'], string> = localized(() => ({
  signing: t('On signing'),
  delivery: t('On delivery'),
  monthly: t('Monthly'),
}));

const sharesOf = (schedule: PaymentStep[], amount: MinorUnits): MinorUnits[] =>
  apportion(
    amount,
    schedule.map(({ percent }) => Math.round(percent * 100)),
  );

/** Each step of a schedule in a customer's words, with its part of an amount. */
export function explainSchedule(schedule: PaymentStep[], amount: MinorUnits): [string, MinorUnits][] {
  const when = {
    signing: t('on signing'),
    delivery: t('on delivery, each report’s part with that report'),
    monthly: t('in equal parts at the start of each month of the term'),
  };
  const shares = sharesOf(schedule, amount);
  return schedule.map(({ due, percent }, step) => [`${percent}% ${when[due]}`, shares[step] ?? 0]);
}

export interface Sale {
  amount: MinorUnits;
  tax: MinorUnits;
  soldOn: CalendarDate;
  startsOn: CalendarDate;
  endsOn: CalendarDate;
  /** The assessments that it pays for, each with its part of the price. */
  rounds: { assessmentId: string; amount: MinorUnits }[];
}

export interface Payment {
  kind: PaymentStep['due'];
  name: string;
  amount: MinorUnits;
  tax: MinorUnits;
  /** Null while it waits for its assessment. */
  dueOn: CalendarDate | null;
  assessmentId: string | null;
}

type Occasion = Pick<Payment, 'dueOn' | 'assessmentId'> & { weight: number };

/** The first day of each of the term's months that is not over yet. One that has begun is due at once. */
function monthsLeft({ soldOn, startsOn, endsOn }: Sale): CalendarDate[] {
  const days: CalendarDate[] = [];
  for (let month = 0; addMonths(startsOn, month) <= endsOn; month += 1) {
    const first = addMonths(startsOn, month);
    if (addMonths(startsOn, month + 1) > soldOn) days.push(first > soldOn ? first : soldOn);
  }
  return days;
}

function occasionsOf(due: PaymentStep['due'], sale: Sale): Occasion[] {
  const on = (dueOn: CalendarDate): Occasion => ({ dueOn, assessmentId: null, weight: 1 });
  const occasions = {
    signing: [],
    monthly: monthsLeft(sale).map(on),
    delivery: sale.rounds.map(({ assessmentId, amount }) => ({ dueOn: null, assessmentId, weight: amount })),
  }[due];
  return occasions.length > 0 ? occasions : [on(sale.soldOn)];
}

/** The instalments of a sale. Their amounts, and their tax, add up to its own exactly. */
export function paymentsOf(schedule: PaymentStep[], sale: Sale): Payment[] {
  const shares = sharesOf(schedule, sale.amount);
  const payments = schedule.flatMap(({ due, percent }, step) => {
    const occasions = occasionsOf(due, sale);
    const amounts = apportion(
      shares[step] ?? 0,
      occasions.map(({ weight }) => weight),
    );
    const name = percent === 100 ? DUE_LABELS[due] : `${percent}% ${inSentence(DUE_LABELS[due])}`;
    return occasions.map(({ dueOn, assessmentId }, index) => ({
      ...{ kind: due, dueOn, assessmentId, amount: amounts[index] ?? 0 },
      name:
        occasions.length > 1
          ? t('{name}, {index} of {count}', { name, index: index + 1, count: occasions.length })
          : name,
    }));
  });
  const taxes = apportion(
    sale.tax,
    payments.map(({ amount }) => amount),
  );
  return payments.map((payment, index) => ({ ...payment, tax: taxes[index] ?? 0 }));
}
