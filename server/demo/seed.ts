import { loadActor } from '../access/actors';
import { userScope } from '../access/users';
import { activateUser } from '../flows/people/activate-user';
import { foundFirm } from '../flows/people/found-firm';
import { appFactor } from '../modules/auth';
import { seedCatalog } from '../modules/catalog';
import { seedChecklists } from '../modules/checklists';
import { contactResource } from '../modules/contacts';
import { customerResource } from '../modules/customers';
import { describeFirm } from '../modules/firm';
import { grantProjects } from '../modules/projects';
import { seedTemplates } from '../modules/templates';
import { addUser, THE_FIRM, type Employer } from '../modules/users';
import { vendorResource } from '../modules/vendors';
import { theRow } from '../platform/database/sql';
import { vendors } from '../schema/companies';
import type { Accounts } from './accounts';
import { describeAssets } from './assets';
import { addHours, addRetainers, describeTeam } from './business';
import { CUSTOMERS, emailOf, FIRM_NAME, PEOPLE, VENDORS, type SamplePerson } from './cast';
import { addChats } from './chats';
import { addDailyUse } from './daily-use';
import { ENGAGEMENTS } from './engagements';
import { addIdentitySamples } from './identity';
import { addGermanCustomer } from './languages';
import { moveInPastReport } from './moving-in';
import { playEngagement } from './play';
import { addRemediation } from './remediation';
import { chooseDesigns } from './reports';
import { addRunningWork } from './running-work';
import { addClauses, addRequests, invoiceOlderSales } from './selling';
import { required, type World } from './world';

const FOUNDED = -400;

async function addCompanies(world: World): Promise<void> {
  world.ids.set('house', theRow(await world.asSystem(FOUNDED).db.select().from(vendors)).id);
  for (const [key, { domain, ...vendor }] of Object.entries(VENDORS)) {
    const contact = required(
      PEOPLE.find(({ company }) => company === key),
      key,
    );
    const details = {
      contactName: contact.name,
      contactEmail: contact.email,
      website: `www.${domain}`,
      legalName: `${vendor.name} LLC`,
      billingEmail: `billing@${domain}`,
    };
    world.ids.set(key, (await vendorResource.insert(world.asSystem(FOUNDED), { ...vendor, ...details })).id);
  }
  for (const [index, [key, { vendor, contact, ...customer }]] of Object.entries(CUSTOMERS).entries()) {
    const { id } = await customerResource.insert(world.asSystem(FOUNDED + 1), {
      ...customer,
      vendorId: world.id(vendor),
      contactName: contact,
      contactEmail: emailOf(contact, key),
      contactPhone: `+1 202 555 01${10 + index * 7}`,
      website: `www.${key}.example`,
      legalName: `${customer.name}, Inc.`,
      billingEmail: `accounts@${key}.example`,
    });
    world.ids.set(key, id);
    const reach = { customerId: id, email: emailOf(contact, key), phone: `+1 202 555 01${10 + index * 7}` };
    await contactResource.insertAll(world.asSystem(FOUNDED + 1), [
      { ...reach, name: contact, jobTitle: 'Head of security', purposes: ['signer', 'technical'] },
      { ...reach, name: 'Security operations', email: `soc@${key}.example`, purposes: ['emergency'] },
    ]);
  }
}

function employerOf(world: World, { company }: SamplePerson): Employer {
  if (company === 'firm') return THE_FIRM;
  return company in VENDORS
    ? { accountType: 'vendor', vendorId: world.id(company) }
    : { accountType: 'customer', customerId: world.id(company) };
}

async function addPeople(world: World, accounts: Accounts): Promise<void> {
  for (const person of PEOPLE) {
    const work = world.actors.has('admin') ? world.as('admin', FOUNDED + 2) : world.asSystem(FOUNDED + 2);
    const { passwordHash, totpSecret } = required(accounts.get(person.key), person.key);
    const user = await addUser(work, employerOf(world, person), person, 'created');
    await activateUser(work, user, { passwordHash, factor: appFactor(work, totpSecret, 0), recoveryCodeHashes: [] });
    world.actors.set(person.key, await loadActor(work, user.id));
    world.ids.set(person.key, user.id);
  }
}

async function grantMemberAccess(world: World): Promise<void> {
  const work = world.as('customer-admin', -100);
  await grantProjects(work, await userScope.load(work, world.id('customer-member')), [world.id('alder-web.project')]);
}

/** As much as signing in needs. */
export async function addFirmAndPeople(world: World, accounts: Accounts): Promise<void> {
  const founding = world.asSystem(FOUNDED);
  await foundFirm(founding, { name: FIRM_NAME, isDemo: true });
  await describeFirm(founding, {
    branding: { supportEmail: 'support@halyard.example', reportFooter: 'Sample data. Not a real assessment.' },
  });
  await addCompanies(world);
  await addPeople(world, accounts);
}

async function addLibrary(world: World): Promise<void> {
  const founding = world.asSystem(FOUNDED);
  await seedChecklists(founding);
  await seedCatalog(founding, 'USD');
  await seedTemplates(founding);
  await chooseDesigns(founding);
}

/** The rest of the sample firm, made through the modules' own commands. */
export const STAGES: ((world: World) => Promise<void>)[] = [
  addLibrary,
  addClauses,
  describeTeam,
  ...ENGAGEMENTS.map((engagement) => (world: World) => playEngagement(world, engagement)),
  describeAssets,
  grantMemberAccess,
  addChats,
  addRunningWork,
  addIdentitySamples,
  addRequests,
  addRetainers,
  addGermanCustomer,
  addHours,
  invoiceOlderSales,
  addRemediation,
  addDailyUse,
  moveInPastReport,
];
