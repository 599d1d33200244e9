import { eq, gte, not } from 'drizzle-orm';
import { language, t } from '@contract/i18n';
import { answerProblem } from '@contract/pricing';
import { recordAnswers } from '@contract/quoting';
import { endsBeforeStart } from '@contract/schemas/common';
import { RequestedLine, type RequestInput } from '@contract/schemas/requests';
import { listOf } from '@contract/text';
import { loadWords, questionSaid, serviceSaid } from '../../access/words';
import type { Context } from '../../platform/context';
import { allOf, among, someRow } from '../../platform/database/sql';
import { conflict, invalid, type FieldProblems } from '../../platform/errors';
import { assessments } from '../../schema/assessments';
import { questions, services, type QuestionRow, type ServiceRow } from '../../schema/catalog';
import type { CustomerRow } from '../../schema/companies';
import { orderItems, orders } from '../../schema/orders';
import { requests, type RequestRow } from '../../schema/requests';

/** Read without a scope: a reply shows only an `AskableService` of each. */
async function servicesOnSale({ db }: Context): Promise<(ServiceRow & { questions: QuestionRow[] })[]> {
  const onSale = await db.select().from(services).where(eq(services.active, true)).orderBy(services.order);
  const asked = await db.select().from(questions).orderBy(questions.order);
  return onSale.map((service) => ({
    ...service,
    questions: asked.filter(({ serviceId }) => serviceId === service.id),
  }));
}

/** The same in the reader's language. */
export async function servicesToAskFor(context: Context): ReturnType<typeof servicesOnSale> {
  const words = await loadWords(context.db, language());
  return (await servicesOnSale(context)).map((service) => ({
    ...serviceSaid(service, words.of),
    questions: service.questions.map((question) => questionSaid(question, words.of)),
  }));
}

export function requireActive({ status, name }: CustomerRow): void {
  if (status === 'archived')
    throw conflict(t('{name} is in the state “archived”, so no test can be asked for.', { name }));
}

export const nameFor = (lines: { name: string }[]): string =>
  listOf([...new Set(lines.map(({ name }) => name))]) || t('Scoping questions');

type Asked = Pick<RequestRow, 'name' | 'lines' | 'targets' | 'earliestOn' | 'latestOn' | 'note'>;

/** Refuses what could not be quoted, with a problem at each bad field. */
export async function checkRequest(context: Context, input: RequestInput): Promise<Asked> {
  const { earliestOn = null, latestOn = null, note } = input;
  const onSale = await servicesOnSale(context);
  const problems: FieldProblems = {};
  const lines = input.lines.flatMap(({ serviceId, answers }, index) => {
    const service = onSale.find(({ id }) => id === serviceId);
    if (!service) problems[`lines.${index}.serviceId`] = t('This service is not on offer.');
    for (const id of new Set([...Object.keys(answers), ...(service?.questions.map((each) => each.id) ?? [])])) {
      const question = service?.questions.find((each) => each.id === id);
      const problem = question ? answerProblem(question, answers[id]) : t('This service has no such question.');
      if (problem) problems[`lines.${index}.answers.${id}`] = problem;
    }
    return service
      ? RequestedLine.parse({ serviceId, name: service.name, answers: recordAnswers(service, answers) })
      : [];
  });
  for (const [field, day] of Object.entries({ earliestOn, latestOn }))
    if (day && day < context.actor.today) problems[field] = t('This day has passed.');
  if (earliestOn && latestOn && latestOn < earliestOn) problems.latestOn = endsBeforeStart();
  if (Object.keys(problems).length > 0) throw invalid(problems);
  return { name: nameFor(lines), lines, targets: [input.targets].flat().join('\n'), earliestOn, latestOn, note };
}

/** The customer's first unscheduled round of a running term that has all these services, and that no request has claimed. */
export async function paidRoundFor(
  { db, actor }: Context,
  customerId: string,
  lines: RequestedLine[],
): Promise<string | undefined> {
  const isRunning = among(orderItems.orderId, orders.id, gte(orders.termEndsOn, actor.today));
  const sells = ({ serviceId }: RequestedLine) =>
    someRow(
      orderItems,
      allOf(eq(orderItems.assessmentId, assessments.id), eq(orderItems.serviceId, serviceId), isRunning),
    );
  const isClaimed = someRow(requests, allOf(eq(requests.roundId, assessments.id), eq(requests.status, 'open')));
  const [round] = await db
    .select({ id: assessments.id })
    .from(assessments)
    .where(
      allOf(
        eq(assessments.customerId, customerId),
        eq(assessments.stage, 'unscheduled'),
        not(isClaimed),
        ...lines.map(sells),
      ),
    )
    .orderBy(assessments.createdAt, assessments.number)
    .limit(1);
  return round?.id;
}
