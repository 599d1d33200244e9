import { eq } from 'drizzle-orm';
import { requestCalls } from '@contract/calls/requests';
import { DAY_MS, QUESTIONNAIRE_DAYS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { customerToMail } from '../../access/sales-contacts';
import { systemActor } from '../../platform/actor';
import { workAs, type Work } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { command, post, type Route } from '../../platform/http/route';
import { hashToken } from '../../platform/secrets';
import type { CustomerRow } from '../../schema/companies';
import { requests, type RequestRow } from '../../schema/requests';
import { checkRequest, requireActive, servicesToAskFor } from './asking';
import { requestResource } from './resource';

/** Whoever holds the link acts as the portal itself, on this one request. */
async function open(visit: Work, token: string): Promise<{ work: Work; request: RequestRow; customer: CustomerRow }> {
  const work = workAs(visit, systemActor(visit.actor.today));
  const [request] = await work.db
    .select()
    .from(requests)
    .where(eq(requests.tokenHash, hashToken(token)))
    .for('no key update');
  if (!request) throw new ApiError(400, 'link-unknown', t('This link is not valid. Check that all of it was copied.'));
  if (request.askedBy) throw new ApiError(400, 'link-used', t('These questions have been answered already.'));
  const customer = await customerToMail(work, request.customerId);
  const isOld = addMilliseconds(request.createdAt, QUESTIONNAIRE_DAYS * DAY_MS) <= work.now;
  if (!customer || isOld || request.status !== 'invited')
    throw new ApiError(400, 'link-expired', t('This link has expired. Ask its sender for a new one.'));
  requireActive(customer);
  return { work, request, customer };
}

export const questionnaireRoutes: Route[] = [
  post(requestCalls['POST /questionnaire/open'], { roles: 'anyone' }, async ({ context, body }) => {
    const { request, customer } = await context.transact((work) => open(work, body.token));
    const serviceIds = request.lines.map(({ serviceId }) => serviceId);
    return { customerName: customer.name, serviceIds, services: await servicesToAskFor(context) };
  }),
  command(requestCalls['POST /questionnaire'], { roles: 'anyone' }, async ({ work: visit, body }) => {
    const { work, request } = await open(visit, body.token);
    await requestResource.save(
      work,
      request,
      { ...(await checkRequest(work, body)), status: 'open', askedBy: body.name },
      'made',
    );
    return {};
  }),
];
