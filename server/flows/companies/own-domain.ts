import { Resolver } from 'node:dns/promises';
import { t } from '@contract/i18n';
import { storable } from '@contract/text';
import { eq, isNotNull, ne } from 'drizzle-orm';
import type { FastifyInstance } from 'fastify';
import type { z } from 'zod';
import { domainCalls } from '@contract/calls/domains';
import { isServed } from '../../access/firm';
import { asConfirmed, confirmPerson } from '../../modules/auth';
import type { Context, Runtime } from '../../platform/context';
import { allOf, lockName } from '../../platform/database/sql';
import { ApiError, conflict, invalid, notFound } from '../../platform/errors';
import { isOfThisMachine } from '../../platform/http/hosts';
import { erasure, post, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { randomToken } from '../../platform/secrets';
import { domains } from '../../schema/domains';

const ANY_HOST = ['/api/health', '/api/hosts', '/metrics'];
const recordNameOf = (host: string): string => `_portal-proof.${host}`;
const ownHostOf = ({ config }: Runtime): string => new URL(config.publicUrl).hostname;

async function partnerAt({ database }: Runtime, host: string): Promise<string | undefined> {
  return (
    await database.db
      .select()
      .from(domains)
      .where(allOf(eq(domains.host, host), isServed))
  )[0]?.vendorId;
}

function serveOnlyKnownHosts(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.addHook('onRequest', async (request) => {
    const host = request.hostname.toLowerCase().replace(/\.$/, '');
    if (host === ownHostOf(runtime) || isOfThisMachine(host) || ANY_HOST.includes(request.routeOptions.url ?? ''))
      return;
    request.partnerId = await partnerAt(runtime, host);
    if (!request.partnerId)
      throw new ApiError(421, 'unknown-host', t('The portal is not served under this host name.'));
  });
  return Promise.resolve();
}

async function describe({
  db,
  actor,
  runtime,
}: Context): Promise<z.input<z.ZodObject<(typeof domainCalls)['GET /company/domain']['reply']>>> {
  const [row] = await db.select().from(domains).where(eq(domains.vendorId, actor.companyId));
  return { domain: row ? { ...row, recordName: recordNameOf(row.host), target: ownHostOf(runtime) } : null };
}

async function prove(context: Context): Promise<void> {
  const { domain } = await describe(context);
  if (!domain) throw conflict(t('Give your host first.'));
  if (domain.provedAt) return;
  const { host, recordName, proof } = domain;
  const resolver = new Resolver({ timeout: 3000, tries: 2 });
  if (context.runtime.config.dnsServers) resolver.setServers(context.runtime.config.dnsServers);
  const records = await resolver.resolveTxt(recordName).catch(() => []);
  if (!records.some((pieces) => pieces.join('').trim() === proof))
    throw conflict(
      records.length > 0
        ? t('The TXT record at {recordName} has another value. Copy it again.', { recordName })
        : t('No TXT record was found at {recordName}. A new one can take an hour to be seen.', { recordName }),
    );
  await context.transact(async (work) => {
    const vendorId = work.actor.companyId;
    await lockName(work.db, 'domains');
    if (
      await work.db.$count(
        domains,
        allOf(eq(domains.host, host), isNotNull(domains.provedAt), ne(domains.vendorId, vendorId)),
      )
    )
      throw conflict(t('Another company uses this host here.'));
    await work.db
      .update(domains)
      .set({ provedAt: work.now })
      .where(allOf(eq(domains.vendorId, vendorId), eq(domains.proof, proof)));
    await work.record('vendor.domain-proved', { id: vendorId });
  });
}

async function replace(context: Context, password: string | null | undefined, host?: string): Promise<void> {
  if (host && (host === ownHostOf(context.runtime) || isOfThisMachine(host)))
    throw invalid({ host: t('This is the portal’s own host.') });
  await asConfirmed(context, await confirmPerson(context, password), async (work) => {
    const vendorId = work.actor.companyId;
    const [former] = await work.db.delete(domains).where(eq(domains.vendorId, vendorId)).returning();
    if (host && former?.provedAt) throw conflict(t('Stop using {host} first.', { host: former.host }));
    if (host) await work.db.insert(domains).values({ vendorId, host, proof: randomToken() });
    await work.record(`vendor.domain-${host ? 'claimed' : 'removed'}`, { id: vendorId });
  });
}

const admin = { roles: ['vendor-admin'], needsSignIn: true } as const;

export const ownDomainFlow: Module = {
  attach: serveOnlyKnownHosts,
  jobs: [
    {
      name: 'free-purged-domain',
      lane: 'general',
      on: ['vendor.purged'],
      run: async ({ db }, { id }) => void (await db.delete(domains).where(eq(domains.vendorId, id))),
    },
  ],
  routes: [
    read(domainCalls['GET /company/domain'], admin, ({ context }) => describe(context)),
    post(domainCalls['POST /company/domain'], admin, ({ context, body }) =>
      replace(context, body.password, body.host).then(() => describe(context)),
    ),
    post(domainCalls['POST /company/domain/prove'], admin, ({ context }) =>
      prove(context).then(() => describe(context)),
    ),
    erasure(domainCalls['DELETE /company/domain'], admin, ({ context, body }) =>
      replace(context, body.password).then(() => describe(context)),
    ),
    read(domainCalls['GET /hosts'], { roles: 'anyone' }, async ({ context: { runtime }, query }) => {
      const host = storable(query.domain).toLowerCase();
      if (host !== ownHostOf(runtime) && !(await partnerAt(runtime, host))) throw notFound('host');
      return {};
    }),
  ],
};
