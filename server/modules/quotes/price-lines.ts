import { inArray } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { answerProblem, type PriceTerms } from '@contract/pricing';
import { priceFixedLine, priceServiceLine, totalsOf, type Offer } from '@contract/quoting';
import type { LineInput, PricedLine, QuoteInput } from '@contract/schemas/quotes';
import { planScope, questionScope, serviceScope } from '../../access/catalog';
import { projectScope } from '../../access/projects';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { FieldProblems } from '../../platform/errors';
import { questions } from '../../schema/catalog';
import type { VendorRow } from '../../schema/companies';
import type { QuoteRow } from '../../schema/quotes';

export type PlacedLine = PricedLine & { id?: string; position: number; projectId: string | null };

export interface Pricing {
  /** The quote's own columns. */
  head: Pick<
    QuoteRow,
    'planId' | 'planName' | 'termMonths' | 'currency' | 'discount' | 'taxRate' | 'tax' | 'terms' | 'gaps'
  >;
  lines: PlacedLine[];
  /** By field. Each is also in `head.gaps`, in words that stand alone. */
  problems: FieldProblems;
}

export interface PricingRequest extends Pick<QuoteInput, 'planId' | 'lines' | 'discount' | 'taxRate'> {
  currency: string;
  customerId: string;
  seller: VendorRow;
  /** A change to a subscription keeps its plan, even one that is no longer sold. */
  keepsPlan?: boolean;
}

type CatalogOffer = Offer & { problem?: string };

async function loadOffers(context: Context, ids: string[], currency: string): Promise<Map<string, CatalogOffer>> {
  const services = await serviceScope.loadAll(context, ids);
  const where = allOf(questionScope.where(context.actor), inArray(questions.serviceId, ids));
  const asked = await context.db.select().from(questions).where(where).orderBy(questions.order);
  return new Map(
    services.map(({ id, name, baseDays, dayRates, active }) => {
      const unpriced =
        dayRates[currency] === undefined ? t('This service has no day rate in {currency}.', { currency }) : undefined;
      const offer = {
        name,
        baseDays,
        dayRate: dayRates[currency] ?? 0,
        questions: asked.filter(({ serviceId }) => serviceId === id),
      };
      return [id, { ...offer, problem: active ? unpriced : t('This service is no longer sold.') }];
    }),
  );
}

/** Field, problem, and what to call the field. */
type Fault = [string, string | undefined | false, string?];

function serviceFaults({ answers, price, override }: LineInput, offer: CatalogOffer): Fault[] {
  const strangers = Object.keys(answers).filter((id) => !offer.questions.some((question) => question.id === id));
  return [
    ['serviceId', offer.problem],
    [
      'price',
      typeof price === 'number' && t('A service is priced from its answers. Use an override or a resale price.'),
    ],
    [
      'override.days',
      override ? (override.days ?? override.listPrice ?? null) === null && t('Set the days or the price.') : false,
    ],
    ...strangers.map((id): Fault => [`answers.${id}`, t('This service has no such question.')]),
    ...offer.questions.map((question): Fault => [
      `answers.${question.id}`,
      answerProblem(question, answers[question.id]),
      question.text,
    ]),
  ];
}

function fixedFaults({ name, price, resalePrice, override, projectId }: LineInput): Fault[] {
  return [
    ['name', !name && t('Choose a service, or say what this line is for.')],
    ['price', (price ?? resalePrice ?? null) === null && t('Enter a price.')],
    ['serviceId', Boolean(override ?? projectId) && t('Only a service can have an override or a project.')],
  ];
}

/** Prices lines from today's catalog. Whatever is wrong is left out of the price and named in the result. */
export async function priceLines(context: Context, request: PricingRequest): Promise<Pricing> {
  const { planId, currency, seller, discount = 0, taxRate = 0 } = request;
  const plan = await planScope.load(context, planId);
  const offers = await loadOffers(
    context,
    request.lines.flatMap(({ serviceId }) => serviceId ?? []),
    currency,
  );
  const projects = await projectScope.loadAll(
    context,
    request.lines.flatMap(({ projectId }) => projectId ?? []),
  );
  const { wholesaleDiscount, defaultMarkup: markup } = seller;
  const terms: PriceTerms = { planDiscount: plan.discount, discount, wholesaleDiscount, markup };
  const problems: FieldProblems = plan.active || request.keepsPlan ? {} : { planId: t('This plan is no longer sold.') };
  const gaps = Object.values(problems);

  const lines = request.lines.map((line, position): PlacedLine => {
    const offer = offers.get(line.serviceId ?? '');
    const priced = offer ? priceServiceLine(line, offer, terms, plan.assessmentsPerTerm) : priceFixedLine(line);
    const isForeign = projects.some(({ id, customerId }) => id === line.projectId && customerId !== request.customerId);
    const faults: Fault[] = [
      ...(offer ? serviceFaults(line, offer) : fixedFaults(line)),
      ['projectId', isForeign && t('Choose a project of this customer.')],
      [
        'resalePrice',
        seller.isHouse && priced.hasOwnResale && t('A direct customer has no resale price. Use an override.'),
      ],
      [
        'serviceId',
        Math.max(priced.listPrice, priced.resalePrice) > LIMITS.amount && t('This is more than one line can cost.'),
      ],
    ];
    for (const [field, problem, label] of faults) {
      if (!problem) continue;
      problems[`lines.${position}.${field}`] = problem;
      gaps.push(`${priced.name}: ${label ? `${label} ` : ''}${problem}`);
    }
    return { ...priced, id: line.id ?? undefined, position, projectId: line.projectId ?? null };
  });
  const { tax } = totalsOf(lines, taxRate);
  const head = {
    planId,
    planName: plan.name,
    termMonths: plan.termMonths,
    currency,
    discount,
    taxRate,
    tax,
    terms,
    gaps,
  };
  return { head, lines, problems };
}
