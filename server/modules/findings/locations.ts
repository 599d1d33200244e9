import { eq, inArray } from 'drizzle-orm';
import type { LocationInput } from '@contract/schemas/findings';
import { assetScope } from '../../access/assets';
import type { Work } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { findingLocations, type FindingRow } from '../../schema/findings';

type Owner = Pick<FindingRow, 'id' | 'customerId'>;
type LocationRow = typeof findingLocations.$inferSelect;

const keyOf = ({ assetId, place }: LocationInput): string => `${assetId} ${place}`;
const storedLocations = ({ db }: Work, finding: Owner): Promise<LocationRow[]> =>
  db.select().from(findingLocations).where(eq(findingLocations.findingId, finding.id));

function setInDraft({ db }: Work, rows: LocationRow[], inDraft: boolean): Promise<void> {
  return inBatches(rows, (batch) =>
    db
      .update(findingLocations)
      .set({ inDraft })
      .where(
        inArray(
          findingLocations.id,
          batch.map(({ id }) => id),
        ),
      ),
  );
}

/** Adds locations whose assets the caller has vouched for. Says whether any was new. */
export async function addLocations(work: Work, finding: Owner, locations: LocationInput[]): Promise<boolean> {
  const wanted = new Map(locations.map((location) => [keyOf(location), location]));
  const known = (await storedLocations(work, finding)).filter((row) => wanted.delete(keyOf(row)));
  const returning = known.filter((row) => !row.inDraft);
  await setInDraft(work, returning, true);
  const owner = { findingId: finding.id, customerId: finding.customerId, createdAt: work.now };
  await inBatches([...wanted.values()], (batch) =>
    work.db.insert(findingLocations).values(batch.map((location) => ({ ...location, ...owner }))),
  );
  return returning.length + wanted.size > 0;
}

/** Makes these the finding's locations. One that stays keeps its status. Says whether anything changed. */
export async function setLocations(work: Work, finding: Owner, locations: LocationInput[]): Promise<boolean> {
  const stored = await storedLocations(work, finding);
  const ownAssets = new Set(stored.map(({ assetId }) => assetId));
  const newAssets = await assetScope.loadAll(
    work,
    locations.map(({ assetId }) => assetId).filter((id) => !ownAssets.has(id)),
  );
  if (newAssets.some((asset) => asset.customerId !== finding.customerId)) throw notFound('asset');

  const wanted = new Set(locations.map(keyOf));
  const dropped = stored.filter((row) => row.inDraft && !wanted.has(keyOf(row)));
  await setInDraft(work, dropped, false);
  return (await addLocations(work, finding, locations)) || dropped.length > 0;
}

/** Points locations at another asset. Where a finding then has one place twice, one row stands for both. */
export async function moveLocations(work: Work, fromAssetId: string, toAssetId: string): Promise<void> {
  const { db } = work;
  for (const row of await db.select().from(findingLocations).where(eq(findingLocations.assetId, fromAssetId))) {
    const samePlace = allOf(
      eq(findingLocations.findingId, row.findingId),
      eq(findingLocations.assetId, toAssetId),
      eq(findingLocations.place, row.place),
    );
    const [twin] = await db.select().from(findingLocations).where(samePlace);
    if (!twin) {
      await db.update(findingLocations).set({ assetId: toAssetId }).where(eq(findingLocations.id, row.id));
      continue;
    }
    const both = {
      inDraft: twin.inDraft || row.inDraft,
      published: twin.published || row.published,
      status: twin.status === 'fixed' ? row.status : twin.status,
    };
    await db.update(findingLocations).set(both).where(eq(findingLocations.id, twin.id));
    await db.delete(findingLocations).where(eq(findingLocations.id, row.id));
  }
}
