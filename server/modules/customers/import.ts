import { eq, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { SELLERS } from '@contract/roles';
import { SellerCustomerChanges } from '@contract/schemas/customers';
import { folded } from '@contract/text';
import { customerScope, vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { badRequest } from '../../platform/errors';
import { changedFields } from '../../platform/resource/resource';
import { updateRecord } from '../../platform/resource/routes';
import { importRoute, type ImportField, type PlanRow, type RowPlan } from '../../platform/spreadsheets/import';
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
    aliases: ['Reference', 'External ID', 'Customer number', 'Customer no', 'Account number', 'Account no', 'CRM ID'],
  },
];

const Row = SellerCustomerChanges.partial().required({ name: true });
type Row = z.infer<typeof Row>;

type Existing = typeof customers.$inferSelect;

const Form = z.object({ existing: z.enum(['skip', 'update']).default('skip') });

/** A row is a customer that exists if it has its reference, or has its name and no reference that tells them apart. */
async function matchesOf({ db, actor }: Context, vendorId: string, row: Row): Promise<Existing[]> {
  const { name, externalReference: reference } = row;
  async function find(where: SQL): Promise<Existing[]> {
    const found = await db
      .select()
      .from(customers)
      .where(allOf(customerScope.where(actor), where));
    const spelledSo = found.filter((customer) => customer.name === name);
    return spelledSo.length > 0 ? spelledSo : found;
  }
  const hasName = sql`fold(${customers.name}) = fold(${name})`;
  if (!reference) return find(hasName);
  const referred = await find(
    allOf(eq(customers.externalReference, reference), anyOf(eq(customers.vendorId, vendorId), hasName)),
  );
  return referred.length > 0 ? referred : find(allOf(hasName, eq(customers.externalReference, '')));
}

function planUpdate(customer: Existing, { name, ...details }: Row): RowPlan {
  // Found by its name, it keeps its own spelling of it.
  const isReferred = details.externalReference === customer.externalReference;
  const changes = isReferred ? { ...details, name } : details;
  const changed = changedFields(customer, changes);
  const key = customer.id;
  if (changed.length === 0) return { outcome: 'skipped', key, message: 'Nothing differs.' };
  const message = FIELDS.filter((field) => changed.includes(field.name))
    .map(
      (field) =>
        `${field.label}: ${Reflect.get(customer, field.name) || 'empty'} → ${Reflect.get(changes, field.name)}`,
    )
    .join(' · ');
  return {
    outcome: 'updated',
    key,
    message,
    write: (work) => updateRecord(work, customerResource, customer.id, changes),
  };
}

function rowPlanner(vendorId: string, industries: string[], { existing }: z.infer<typeof Form>): PlanRow {
  return async (context, values) => {
    const row = parseInput(Row, values);
    row.name = row.name.replace(/\s+/g, ' ');
    if (row.industry)
      row.industry = industries.find((known) => folded(known) === folded(row.industry ?? '')) ?? row.industry;
    const [match, another] = await matchesOf(context, vendorId, row);
    if (!match) {
      return {
        outcome: 'created',
        key: row.externalReference ? `reference:${row.externalReference}` : `name:${folded(row.name)}`,
        write: (work) => customerResource.insert(work, { ...row, vendorId }),
      };
    }
    if (existing === 'skip')
      return { outcome: 'skipped', message: `“${match.name}” is already a customer, and is left as it is.` };
    if (another) throw badRequest('More than one customer fits this row. Change each on its own page.');
    return planUpdate(match, row);
  };
}

export const importCustomersRoute = importRoute('/vendors/:id/customers/import', {
  summary: "Preview or import a partner's customers from CSV or XLSX. With existing=update, correct those that exist",
  roles: SELLERS,
  subject: vendorScope,
  fields: FIELDS,
  begin: async ({ db }, { id, form }) =>
    rowPlanner(id, (await loadFirm(db)).settings.industries, parseInput(Form, form)),
});
