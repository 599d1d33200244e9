import { eq, sql } from 'drizzle-orm';
import { SELLERS } from '@contract/roles';
import { SellerCustomerChanges } from '@contract/schemas/customers';
import { customerScope, vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { importRoute, type ImportField, type PlanRow } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { customers } from '../../schema/companies';
import { customerResource } from './resource';

const FIELDS: ImportField[] = [
  {
    name: 'name',
    label: 'Company name',
    required: true,
    aliases: [
      'Company',
      'Customer',
      'Customer name',
      'Client',
      'Client name',
      'Account',
      'Account name',
      'Organization',
      'Organisation',
    ],
  },
  { name: 'industry', label: 'Industry', aliases: ['Sector'] },
  { name: 'contactName', label: 'Contact name', aliases: ['Contact', 'Contact person', 'Primary contact'] },
  { name: 'contactEmail', label: 'Contact email', aliases: ['Email', 'Email address', 'Mail'] },
  { name: 'contactPhone', label: 'Phone', aliases: ['Telephone', 'Tel', 'Phone number'] },
  { name: 'website', label: 'Website', aliases: ['URL', 'Web', 'Domain'] },
  { name: 'address', label: 'Address', aliases: ['Postal address', 'Billing address'] },
  { name: 'legalName', label: 'Legal name' },
  { name: 'taxId', label: 'Tax ID', aliases: ['VAT', 'VAT ID', 'VAT number', 'Tax number', 'EIN'] },
  { name: 'billingEmail', label: 'Billing email', aliases: ['Invoice email'] },
  {
    name: 'externalReference',
    label: 'Your reference',
    aliases: ['Reference', 'External ID', 'Customer number', 'Account number', 'CRM ID'],
  },
];

const Row = SellerCustomerChanges.partial().required({ name: true });
const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** A row is a customer that exists if it has its reference, or has its name and no reference that tells them apart. */
async function existing(
  { db, actor }: Context,
  vendorId: string,
  name: string,
  reference = '',
): Promise<string | undefined> {
  const hasName = sql`fold(${customers.name}) = fold(${name})`;
  const hasReference = allOf(eq(customers.vendorId, vendorId), eq(customers.externalReference, reference));
  const isSame = reference ? anyOf(hasReference, allOf(hasName, eq(customers.externalReference, ''))) : hasName;
  const where = allOf(customerScope.where(actor), isSame);
  return (await db.select({ name: customers.name }).from(customers).where(where).limit(1))[0]?.name;
}

function rowPlanner(vendorId: string, industries: string[]): PlanRow {
  return async (context, values) => {
    const row = parseInput(Row, values);
    const name = row.name.replace(/\s+/g, ' ');
    const match = await existing(context, vendorId, name, row.externalReference);
    if (match) return { outcome: 'skipped', message: `“${match}” is already a customer, and is left as it is.` };
    const industry = industries.find((known) => folded(known) === folded(row.industry ?? '')) ?? row.industry;
    return {
      outcome: 'created',
      key: row.externalReference ? `reference:${row.externalReference}` : `name:${folded(name)}`,
      write: (work) => customerResource.insert(work, { ...row, name, industry, vendorId }),
    };
  };
}

export const importCustomersRoute = importRoute('/vendors/:id/customers/import', {
  summary: "Preview or import a partner's customers from CSV or XLSX",
  roles: SELLERS,
  subject: vendorScope,
  fields: FIELDS,
  begin: async ({ db }, { id }) => rowPlanner(id, (await loadFirm(db)).settings.industries),
});
