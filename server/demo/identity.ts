import { deleteCompany } from '../flows/companies/delete-company';
import { rebrand } from '../flows/companies/rebrand';
import { customerResource } from '../modules/customers';
import { changeFirm } from '../modules/firm';
import { addUser } from '../modules/users';
import type { World } from './world';

/** A partner with a look of its own, an open invitation and a deleted company. */
export async function addIdentitySamples(world: World): Promise<void> {
  // The demo calls no outside service.
  await changeFirm(world.asSystem(-60), undefined, ({ settings }) => ({
    settings: { ...settings, breachCheck: false },
  }));
  await rebrand(world.as('other-vendor-admin', -50), {
    displayName: 'Bluepine Assurance',
    primaryColor: '#2F4FB5',
    supportEmail: 'help@bluepine.example',
  });
  const invitee = { name: 'Tomas Brandl', email: 'tomas.brandl@northgate.example', roles: ['vendor-member' as const] };
  await addUser(
    world.as('vendor-admin', -2),
    { accountType: 'vendor', vendorId: world.id('northgate') },
    invitee,
    'created',
  );
  const gone = await customerResource.insert(world.as('sales', -40), {
    name: 'Marlow Print Works',
    vendorId: world.id('house'),
  });
  await deleteCompany(world.as('admin', -3), gone.id);
}
