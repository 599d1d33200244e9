import { z } from 'zod';
import { customerCalls } from '@contract/calls/customers';
import { t } from '@contract/i18n';
import { SELLERS } from '@contract/roles';
import { Id, type Reference } from '@contract/schemas/common';
import { SellerCustomerChanges } from '@contract/schemas/customers';
import { PORTAL_ID } from '@contract/schemas/lists';
import { folded } from '@contract/text';
import { vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import { badRequest, invalid } from '../../platform/errors';
import { updateRecords } from '../../platform/resource/routes';
import { changedFields } from '../../platform/resource/writer';
import {
  importRoute,
  type ImportField,
  type Importer,
  type RowPlan,
  type RowValues,
} from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { vendors } from '../../schema/companies';
import { createMatcher, type CustomerRow } from './import-matching';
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
  { name: 'vendor', label: 'Partner', aliases: ['Reseller'] },
  { name: 'id', label: PORTAL_ID },
];

const Row = SellerCustomerChanges.partial().required({ name: true });
type Row = z.infer<typeof Row>;
const Whose = z.object({ vendor: z.string().optional(), id: Id.optional() });
const Form = z.object({ existing: z.enum(['skip', 'update']).default('skip') });

interface Setting extends z.infer<typeof Form> {
  /** For the rows that name no partner. */
  vendorId: string;
  vendors: Reference[];
  industries: string[];
}

type Change = { added: Row & { id: string; vendorId: string } } | { id: string; details: Partial<Row> };

function vendorNamed(name: string, { vendors }: Setting, likeliestId: string): string {
  const named = vendors.filter((vendor) => folded(vendor.name) === folded(name));
  const [vendor, another] = named.some(({ id }) => id === likeliestId) ? [{ id: likeliestId }] : named;
  if (vendor && !another) return vendor.id;
  throw invalid({
    vendor: vendor
      ? t('More than one is called “{name}”.', { name })
      : t('You have none that is called “{name}”.', { name }),
  });
}

function planUpdate(customer: CustomerRow, { name, ...details }: Row, isRenaming: boolean): RowPlan<Change> {
  const changes = isRenaming ? { ...details, name } : details;
  const changed = changedFields(customer, changes);
  const key = customer.id;
  if (changed.length === 0) return { outcome: 'skipped', key, message: t('Nothing differs.') };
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
    changes: [{ id: customer.id, details: changes }],
  };
}

const tidyName = (name: string): string => name.trim().replace(/\s+/g, ' ');

function importerFor(setting: Setting): Importer<Change> {
  const matcher = createMatcher();
  function plan(values: RowValues, number: number): RowPlan<Change> {
    const [row, whose] = [parseInput(Row, values), parseInput(Whose, values)];
    row.name = tidyName(row.name);
    if (row.industry)
      row.industry = setting.industries.find((known) => folded(known) === folded(row.industry ?? '')) ?? row.industry;

    const identified = whose.id ? matcher.withId(whose.id) : undefined;
    const likeliestId = identified?.vendorId ?? setting.vendorId;
    const vendorId = whose.vendor ? vendorNamed(whose.vendor, setting, likeliestId) : likeliestId;
    if (identified && identified.vendorId !== vendorId)
      throw invalid({ vendor: t('An import moves no customer. Use “Move to another partner” on its page.') });
    const { matches, namesake } = identified ? { matches: [identified] } : matcher.like({ ...row, vendorId });
    const [match, another] = matches;

    if (!match) {
      const earlier = matcher.rowOfTwin({ ...row, vendorId });
      if (earlier) return { outcome: 'skipped', message: t('It repeats row {earlier}.', { earlier }) };
      const id = matcher.willAdd({ ...row, vendorId }, number);
      const elsewhere = setting.vendors.find((vendor) => vendor.id === namesake?.vendorId);
      const message =
        elsewhere &&
        t('{elsewhere} has a customer of this name too, which is left as it is.', { elsewhere: elsewhere.name });
      return { outcome: 'created', message, changes: [{ added: { ...row, id, vendorId } }] };
    }
    if (setting.existing === 'skip')
      return {
        outcome: 'skipped',
        message: t('“{match}” is already a customer, and is left as it is.', { match: match.name }),
      };
    if (another) throw badRequest(t('More than one customer fits this row. Change each on its own page.'));
    matcher.willChange(match, row, number);
    // Found by its name, it keeps its own spelling of it.
    return planUpdate(match, row, Boolean(identified) || row.externalReference === match.externalReference);
  }
  return {
    lookUp: (work, rows) =>
      matcher.lookUp(
        work,
        rows.map(({ id, name = '', externalReference }) => ({
          id: Id.safeParse(id).data,
          name: tidyName(name),
          externalReference,
        })),
      ),
    plan: (_work, values, number) => plan(values, number),
    async write(work, changes) {
      await customerResource.insertAll(
        work,
        changes.flatMap((change) => ('added' in change ? change.added : [])),
      );
      const edits = changes.flatMap((change) => ('id' in change ? [[change.id, change.details] as const] : []));
      await updateRecords(work, customerResource, new Map(edits));
    },
  };
}

export const importCustomersRoute = importRoute(customerCalls['POST /vendors/:id/customers/import'], {
  roles: SELLERS,
  subject: vendorScope,
  fields: FIELDS,
  begin: async ({ db, actor }, { id, form }) =>
    importerFor({
      ...parseInput(Form, form),
      vendorId: id.toLowerCase(),
      vendors: await db.select({ id: vendors.id, name: vendors.name }).from(vendors).where(vendorScope.where(actor)),
      industries: (await loadFirm(db)).settings.industries,
    }),
});
