import type { PaymentStep } from '@contract/schemas/orders';
import { useGetOne } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { asInput } from '@contract/quoting';
import type { Plan, Question, Service } from '@contract/schemas/catalog';
import type { Customer } from '@contract/schemas/customers';
import type { LineInput, PricedLine, Quote, QuoteInput } from '@contract/schemas/quotes';
import type { Vendor } from '@contract/schemas/vendors';
import { useAll } from '../../../dataProvider/hooks';

export interface QuoteValues extends QuoteInput {
  customerId: string;
  currency: string;
  version?: number;
  startsOn?: string | null;
  purchaseOrder?: string;
  /** The form's own: the schedule as it is typed, and the seller whose text it was filled with. */
  percents?: Partial<Record<PaymentStep['due'], number | null>>;
  statementFor?: string;
}

export interface Catalog {
  services: Service[];
  questions: Question[];
  plans: Plan[];
}

export function useCatalog(): { catalog?: Catalog; error: Error | null } {
  const [services, questions, plans] = [useAll('services'), useAll('questions'), useAll('plans')];
  return {
    catalog: services.data &&
      questions.data &&
      plans.data && { services: services.data, questions: questions.data, plans: plans.data },
    error: services.error ?? questions.error ?? plans.error,
  };
}

export const questionsOf = ({ questions }: Catalog, id: LineInput['serviceId']): Question[] =>
  questions.filter(({ serviceId }) => serviceId === id);

/** The partner of the customer that the form has now. */
export function useSeller(): Vendor | undefined {
  const id = useWatch<QuoteValues, 'customerId'>({ name: 'customerId' });
  const vendorId = useGetOne<Customer>('customers', { id }, { enabled: Boolean(id) }).data?.vendorId ?? '';
  return useGetOne<Vendor>('partners', { id: vendorId }, { enabled: vendorId !== '' }).data;
}

export function valuesOf(quote: Quote, { plans }: Catalog): QuoteValues {
  const { customerId, planId, notes, version, currency = '', discount, taxRate } = quote;
  const usual = plans.find(({ id }) => id === planId)?.assessmentsPerTerm;
  const lines = quote.lines
    .map((line) => asInput(line as PricedLine))
    .map((line) => (line.assessmentsPerTerm === usual ? { ...line, assessmentsPerTerm: null } : line));
  const { deliverables, assumptions, legalTermsId, sellerId: statementFor, schedule = [] } = quote;
  const percents = Object.fromEntries(schedule.map(({ due, percent }) => [due, percent]));
  return {
    ...{ customerId, planId, notes, version, currency, discount, taxRate, lines },
    ...{ deliverables, assumptions, legalTermsId, statementFor, percents },
  };
}

/** A line as the API takes it: with no override that was left empty, and no answer to a question that has gone. */
export function tidied(line: LineInput, catalog: Catalog): LineInput {
  const { override } = line;
  const answers = questionsOf(catalog, line.serviceId).map(({ id }) => [id, line.answers[id] ?? null] as const);
  return {
    ...line,
    answers: Object.fromEntries(answers),
    override: (override?.days ?? override?.listPrice ?? null) === null ? null : override,
  };
}
