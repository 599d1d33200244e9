import { eq, inArray } from 'drizzle-orm';
import type { z } from 'zod';
import { aiCalls } from '@contract/calls/ai';
import { t } from '@contract/i18n';
import { aiConsentRecords } from '@contract/records/ai';
import type { AiConsent, ConsentStanding, NewAiConsent } from '@contract/schemas/ai';
import { aiConsentScope } from '../../access/ai';
import { customerScope } from '../../access/companies';
import type { Context, Work } from '../../platform/context';
import { referenceTo } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { post, read, removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { aiConsents } from '../../schema/ai';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';
import { hostedAt } from './permission';
import { loadSetup } from './settings';

const consentResource = defineResource(aiConsentRecords, {
  scope: aiConsentScope,
  recordedAs: 'ai-consent',
  computed: () => ({
    user: referenceTo(users, aiConsents.userId),
    customer: referenceTo(customers, aiConsents.customerId),
  }),
});

async function standingOf(context: Context, customerId: string): Promise<z.input<typeof ConsentStanding>> {
  const { id } = await customerScope.load(context, customerId);
  const [consent = null] = await consentResource.find(context, eq(aiConsents.customerId, id));
  return { host: await hostedAt(await loadSetup(context)), consent: consent as AiConsent | null };
}

async function withdraw(work: Work, customerId: string): Promise<void> {
  const { id } = await customerScope.lock(work, customerId);
  await consentResource.removeAll(work, eq(aiConsents.customerId, id), 'withdrawn');
}

/** A consent covers only the data of the customer that gave it, so merged customers keep one only if both gave it. */
export async function joinConsents(work: Work, goingId: string, stayingId: string): Promise<void> {
  const [one, other] = await work.db
    .select()
    .from(aiConsents)
    .where(inArray(aiConsents.customerId, [goingId, stayingId]));
  await withdraw(work, goingId);
  if (one?.host !== other?.host) await withdraw(work, stayingId);
}

async function give(context: Context, customerId: string, { host, basis = '' }: NewAiConsent): Promise<void> {
  if (host !== (await standingOf(context, customerId)).host)
    throw conflict(t('The firm does not use a hosted model at {host}. Look at the page again.', { host }));
  if (context.actor.accountType === 'staff' && !basis) throw invalid({ basis: t('Say where the customer consented.') });
  await context.transact(async (work) => {
    await withdraw(work, customerId);
    await consentResource.insert(work, { customerId, host, basis, userId: work.actor.userId }, 'given');
  });
}

const onCustomer = { roles: ['admin', 'customer-admin'], subject: customerScope } as const;

export const consentRoutes: Route[] = [
  listRoute(consentResource),
  read(aiCalls['GET /customers/:id/aiconsent'], onCustomer, ({ context, params }) => standingOf(context, params.id)),
  post(aiCalls['POST /customers/:id/aiconsent'], onCustomer, ({ context, params, body }) =>
    give(context, params.id, body).then(() => standingOf(context, params.id)),
  ),
  removal(aiCalls['DELETE /customers/:id/aiconsent'], onCustomer, ({ work, params }) =>
    withdraw(work, params.id).then(() => ({})),
  ),
];
