import { eq, sql } from 'drizzle-orm';
import { companyCalls } from '@contract/calls/company';
import { Branding } from '@contract/schemas/company';
import { vendorScope } from '../../access/companies';
import { brandingFor, loadFirm } from '../../access/firm';
import { employerOf } from '../../access/users';
import { changeFirm } from '../../modules/firm';
import { vendorResource } from '../../modules/vendors';
import type { Context, Work } from '../../platform/context';
import { notFound } from '../../platform/errors';
import { command, post, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { receivePicture, sendPicture } from '../../platform/pictures/pictures';
import { vendors } from '../../schema/companies';
import type { StoredBranding } from '../../schema/firm';
import { removeRetiredLogos, retireLogo } from './retire-logo';

/** An empty value falls back to the firm's, then to the default. */
export async function rebrand(work: Work, changes: StoredBranding): Promise<void> {
  let before: StoredBranding = {};
  function applied({ branding }: { branding: StoredBranding }): { branding: StoredBranding } {
    before = branding;
    return { branding: Object.fromEntries(Object.entries({ ...branding, ...changes }).filter(([, value]) => value)) };
  }
  if (work.actor.accountType === 'staff') {
    await changeFirm(work, undefined, applied);
  } else {
    const vendor = await vendorScope.lock(work, work.actor.companyId);
    await vendorResource.save(work, vendor, applied(vendor), 'rebranded');
  }
  if (changes.logoKey !== undefined) await retireLogo(work, before);
}

async function ownBranding({ db, actor }: Context): Promise<{ branding: Branding }> {
  return { branding: await brandingFor(db, employerOf(actor)) };
}

async function isLogo({ db }: Context, key: string): Promise<boolean> {
  if ((await loadFirm(db)).branding.logoKey === key) return true;
  return (await db.$count(vendors, eq(sql`${vendors.branding} ->> 'logoKey'`, key))) > 0;
}

const call = { roles: ['admin', 'vendor-admin'] } as const;

export const brandFlow: Module = {
  routines: [removeRetiredLogos],
  routes: [
    command(companyCalls['POST /branding'], { ...call, isSettings: true }, ({ work, body }) =>
      rebrand(work, body).then(() => ownBranding(work)),
    ),
    post(companyCalls['POST /branding/logo'], { ...call }, async ({ context, request }) => {
      await receivePicture(context, request, 'logo', (work, logoKey) => rebrand(work, { logoKey }));
      return ownBranding(context);
    }),
    removal(companyCalls['DELETE /branding/logo'], { ...call }, ({ work }) =>
      rebrand(work, { logoKey: '' }).then(() => ownBranding(work)),
    ),
    read(companyCalls['GET /logos/:id'], { roles: 'anyone' }, async ({ context, params, response }) => {
      if (!(await isLogo(context, params.id))) throw notFound('logo');
      response.headers({ 'cache-control': 'public, max-age=86400', 'cross-origin-resource-policy': 'cross-origin' });
      await sendPicture(context, response, params.id);
    }),
  ],
};
