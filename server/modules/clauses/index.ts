import { eq, ne, sql, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { clauseRecords } from '@contract/records/clauses';
import { actsAs } from '@contract/roles';
import { vendorScope } from '../../access/companies';
import { clauseScope, clausesOf } from '../../access/sales';
import type { Actor } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf, among, lockName, theRow } from '../../platform/database/sql';
import { forbidden, invalid } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { defineResource, type Resource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { clauses, type ClauseRow } from '../../schema/clauses';
import { vendors } from '../../schema/companies';
import { STARTER_CLAUSES } from './starter';

const isOwnVendor = ({ accountType, companyId }: Actor): SQL =>
  accountType === 'vendor' ? eq(vendors.id, companyId) : eq(vendors.isHouse, true);

const ownVendorId = async ({ db, actor }: Work): Promise<string> =>
  theRow(await db.select({ id: vendors.id }).from(vendors).where(isOwnVendor(actor))).id;

/** A quote has one set of terms, so a new default takes the place of the old. */
async function makeOnlyDefault(work: Work, { id, vendorId = '', kind, isDefault }: Partial<ClauseRow>): Promise<void> {
  if (kind !== 'terms' || !isDefault) return;
  await lockName(work.db, `default-terms:${vendorId}`);
  const isDefaultTerms = allOf(eq(clauses.vendorId, vendorId), eq(clauses.kind, kind), eq(clauses.isDefault, true));
  await clauseResource.saveAll(
    work,
    allOf(isDefaultTerms, id !== undefined && ne(clauses.id, id)),
    { isDefault: false },
    'updated',
  );
}

export const clauseResource: Resource<typeof clauses, 'vendors'> = defineResource(clauseRecords, {
  scope: clauseScope,
  computed: (actor) => ({ isOwn: sql<boolean>`(${among(clauses.vendorId, vendors.id, isOwnVendor(actor))})` }),
  bulk: [],
  async beforeCreate(work, values) {
    values.vendorId = await ownVendorId(work);
    await makeOnlyDefault(work, values);
  },
  async beforeUpdate(work, clause, changes) {
    if (clause.vendorId !== (await ownVendorId(work)))
      throw forbidden(t('Only the seller whose text this is can change it.'));
    if (changes.kind && changes.kind !== clause.kind) throw invalid({ kind: t('Add a new text for another kind.') });
    if (changes.text !== undefined && changes.text !== clause.text) changes.edition = clause.edition + 1;
    await makeOnlyDefault(work, { ...clause, ...changes });
  },
  can: ({ isOwn }, actor) => (isOwn && actsAs(actor, 'sales', 'vendor-admin') ? ['edit'] : []),
});

/** A new firm's deliverables and assumptions. Its terms are for its own lawyer to write. */
export async function seedClauses(work: Work): Promise<void> {
  const vendorId = theRow(await work.db.select().from(vendors).where(eq(vendors.isHouse, true))).id;
  if (await work.db.$count(clauses, eq(clauses.vendorId, vendorId))) return;
  await clauseResource.insertAll(
    work,
    STARTER_CLAUSES.map((clause) => ({ ...clause, vendorId, isDefault: true })),
  );
}

export default {
  routes: resourceRoutes(clauseResource, { path: 'vendors', scope: vendorScope, link: clausesOf }),
} satisfies Module;
