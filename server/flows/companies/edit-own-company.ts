import { z } from 'zod';
import { companyCalls } from '@contract/calls/company';
import { actsAs, ADMIN_ROLE, ROLES } from '@contract/roles';
import { FirmChanges, OwnCompany } from '@contract/schemas/firm';
import { loadFirm } from '../../access/firm';
import { customerResource } from '../../modules/customers';
import { changeFirm } from '../../modules/firm';
import { COMPANY_ADMINS } from '../../modules/users';
import { vendorResource } from '../../modules/vendors';
import type { Context, Work } from '../../platform/context';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { updateRecord } from '../../platform/resource/routes';
import { parseInput } from '../../platform/validation';

async function showCompany(context: Context): Promise<{ company: z.input<typeof OwnCompany> }> {
  const { accountType, companyId } = context.actor;
  if (accountType === 'staff') {
    const { id, name, version, timeZone, currency } = await loadFirm(context.db);
    const can = actsAs(context.actor, ADMIN_ROLE.staff) ? ['edit'] : [];
    return { company: { id, name, version, timeZone, currency, can } };
  }
  const resource = accountType === 'vendor' ? vendorResource : customerResource;
  return { company: OwnCompany.parse(await resource.show(context, companyId)) };
}

function changeCompany(work: Work, body: unknown): Promise<unknown> {
  const { accountType, companyId } = work.actor;
  if (accountType === 'vendor') return updateRecord(work, vendorResource, companyId, body);
  if (accountType === 'customer') return updateRecord(work, customerResource, companyId, body);
  const { version, ...changes } = parseInput(FirmChanges, body ?? {});
  return changeFirm(work, version, () => changes);
}

export const ownCompanyFlow: Module = {
  routes: [
    read(companyCalls['GET /company'], { roles: ROLES }, ({ context }) => showCompany(context)),
    command(companyCalls['POST /company'], { roles: COMPANY_ADMINS, isSettings: true }, async ({ work, request }) => {
      await changeCompany(work, request.body);
      return showCompany(work);
    }),
  ],
};
