import { eq, isNotNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { requestLifecycle, type RequestMove, type RequestStatus } from '@contract/lifecycles/requests';
import type { RequestInput, RequestInvitation } from '@contract/schemas/requests';
import { serviceScope } from '../../access/catalog';
import { customerScope } from '../../access/companies';
import { requestScope } from '../../access/sales';
import type { Context, Work } from '../../platform/context';
import { allOf, selectable, theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { requests, requestStatus, type RequestRow } from '../../schema/requests';
import { people } from '../../schema/users';
import { checkRequest, nameFor, paidRoundFor, requireActive } from './asking';
import { requestResource } from './resource';

const UNANSWERED_LINKS = 20;

async function statusOfRequest({ db }: Context, id: string): Promise<RequestStatus> {
  return theRow(
    await db
      .select({ status: selectable(requestStatus) })
      .from(requests)
      .where(eq(requests.id, id)),
  ).status;
}

export async function lockRequestFor(
  work: Work,
  id: string,
  move: RequestMove,
): Promise<{ request: RequestRow; status: RequestStatus }> {
  const request = await requestScope.lock(work, id);
  return { request, status: nextState(requestLifecycle, move, await statusOfRequest(work, id), work.actor) };
}

/** It goes to the managers if a paid round is left, and else to the seller. */
export async function askForTest(work: Work, customerId: string, input: RequestInput): Promise<RequestRow> {
  // The lock keeps two requests from claiming one round.
  const customer = await customerScope.lock(work, customerId);
  requireActive(customer);
  const asked = await checkRequest(work, input);
  const roundId = await paidRoundFor(work, customerId, asked.lines);
  const { email } = theRow(await work.db.select().from(people).where(eq(people.id, work.actor.personId)));
  const values = { ...asked, customerId, roundId, email, askedBy: work.actor.name };
  return requestResource.insert(
    work,
    { ...values, status: 'open', sellerId: roundId ? null : customer.vendorId },
    'made',
  );
}

export async function inviteToAnswer(
  work: Work,
  customerId: string,
  { email, serviceIds }: RequestInvitation,
): Promise<RequestRow> {
  const customer = await customerScope.load(work, customerId);
  requireActive(customer);
  if (
    (await work.db.$count(requests, allOf(eq(requests.customerId, customerId), eq(requests.status, 'invited')))) >=
    UNANSWERED_LINKS
  )
    throw conflict(t('This customer has {links} unanswered links. Revoke some first.', { links: UNANSWERED_LINKS }));
  const lines = (await serviceScope.loadAll(work, serviceIds)).map(({ id, name }) => ({
    serviceId: id,
    name,
    answers: [],
  }));
  const values = { customerId, email, lines, name: nameFor(lines), sellerId: customer.vendorId };
  return requestResource.insert(work, { ...values, status: 'invited' }, 'invited');
}

export async function passOn(work: Work, id: string): Promise<RequestRow> {
  const { request } = await lockRequestFor(work, id, 'passOn');
  if (request.sellerId) throw conflict(t('This request is with the seller already.'));
  const { vendorId } = await customerScope.load(work, request.customerId);
  return requestResource.save(work, request, { sellerId: vendorId, roundId: null }, 'passed-on');
}

export async function declineRequest(work: Work, id: string, { reason }: { reason: string }): Promise<RequestRow> {
  const { request, status } = await lockRequestFor(work, id, 'decline');
  return requestResource.save(work, request, { status, closeReason: reason }, status);
}

export async function withdrawRequest(work: Work, id: string): Promise<RequestRow> {
  const { request, status } = await lockRequestFor(
    work,
    id,
    work.actor.accountType === 'customer' ? 'withdraw' : 'revoke',
  );
  return requestResource.save(work, request, { status }, status);
}

/** When a customer moves, what it asked for goes to the new seller, and the old one's links stop working. */
export async function handOverRequests(work: Work, customerId: string, sellerId: string): Promise<void> {
  const isTheirs = allOf(eq(requests.customerId, customerId), isNotNull(requests.sellerId));
  await requestResource.saveAll(
    work,
    allOf(isTheirs, eq(requests.status, 'invited')),
    { status: 'withdrawn' },
    'withdrawn',
  );
  await requestResource.saveAll(work, allOf(isTheirs, eq(requestStatus, 'open')), { sellerId }, 'passed-on');
}
