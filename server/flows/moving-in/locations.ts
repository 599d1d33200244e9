import { type Target } from '@contract/addresses';
import type { LocationInput } from '@contract/schemas/findings';
import { ensureAssets } from '../../modules/assets';
import type { Work } from '../../platform/context';

export interface Place {
  target: Target;
  place: string;
}

/** Gives each its places as locations, with an asset for each. */
export async function withLocations<Found extends { places: Place[] }>(
  work: Work,
  customerId: string,
  all: Found[],
): Promise<(Found & { locations: LocationInput[] })[]> {
  const targets = all.flatMap(({ places }) => places.map(({ target }) => target));
  const ids = targets.length > 0 ? await ensureAssets(work, customerId, targets) : undefined;
  return all.map((found) => ({
    ...found,
    locations: found.places.map(({ target, place }) => ({ assetId: ids?.get(target.address) as string, place })),
  }));
}
