import { inArray } from 'drizzle-orm';
import { answerProblem, daysAdded, isAnswered, lineDays, priceLine } from '@contract/pricing';
import type { Answer, RecordedAnswer } from '@contract/schemas/catalogue';
import type { LineInput } from '@contract/schemas/quotes';
import { planScope, questionScope, serviceScope } from '../../access/catalogue';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { invalid, type FieldProblems } from '../../platform/errors';
import { questions, type QuestionRow } from '../../schema/catalogue';
import type { VendorRow } from '../../schema/companies';
import type { QuoteLineRow } from '../../schema/quotes';

export type PricedLine = Omit<QuoteLineRow, 'id' | 'quoteId' | 'customerId'>;

function labelOf(question: QuestionRow, answer: Answer): string {
  if (typeof answer === 'boolean') return answer ? 'Yes' : 'No';
  return question.choices.find(({ value }) => value === answer)?.label ?? answer.toLocaleString('en-US');
}

function recordAnswers(
  asked: QuestionRow[],
  given: LineInput['answers'],
  refuse: (questionId: string, problem: string) => void,
): RecordedAnswer[] {
  for (const id of Object.keys(given)) {
    if (!asked.some((question) => question.id === id)) refuse(id, 'This service has no such question.');
  }
  return asked.flatMap((question) => {
    const value = given[question.id];
    const problem = answerProblem(question, value);
    if (problem) refuse(question.id, problem);
    if (problem || !isAnswered(value)) return [];
    return {
      questionId: question.id,
      question: question.text,
      value,
      label: labelOf(question, value),
      days: daysAdded(question, value),
    };
  });
}

/** Prices lines from today's catalogue, or refuses them with a problem at each bad answer. */
export async function priceLines(
  context: Context,
  { planId, lines, currency }: { planId: string; lines: LineInput[]; currency: string },
  seller: VendorRow,
): Promise<{ termMonths: number; lines: PricedLine[] }> {
  const plan = await planScope.load(context, planId);
  const serviceIds = lines.map((line) => line.serviceId);
  const services = new Map((await serviceScope.loadAll(context, serviceIds)).map((service) => [service.id, service]));
  const allQuestions = await context.db
    .select()
    .from(questions)
    .where(allOf(questionScope.where(context.actor), inArray(questions.serviceId, serviceIds)))
    .orderBy(questions.order);
  const terms = {
    planDiscount: plan.discount,
    wholesaleDiscount: seller.wholesaleDiscount,
    markup: seller.defaultMarkup,
  };
  const problems: FieldProblems = plan.active ? {} : { planId: 'This plan is no longer sold.' };

  const priced = lines.flatMap(({ serviceId, ...line }, position): PricedLine[] => {
    const service = services.get(serviceId);
    const dayRate = service?.dayRates[currency];
    if (!service?.active || dayRate === undefined) {
      problems[`lines.${position}.serviceId`] = service?.active
        ? `This service has no day rate in ${currency}.`
        : 'This service is no longer sold.';
      return [];
    }
    const asked = allQuestions.filter((question) => question.serviceId === serviceId);
    const answers = recordAnswers(
      asked,
      line.answers,
      (id, problem) => (problems[`lines.${position}.answers.${id}`] = problem),
    );
    const days = lineDays(
      service.baseDays,
      answers.map((answer) => answer.days),
    );
    const effort = { days, dayRate, assessmentsPerTerm: line.assessmentsPerTerm ?? plan.assessmentsPerTerm };
    return [{ position, serviceId, name: service.name, answers, ...effort, ...priceLine(effort, terms) }];
  });
  if (Object.keys(problems).length > 0) throw invalid(problems);
  return { termMonths: plan.termMonths, lines: priced };
}
