import { type Target } from '@contract/addresses';
import type { LocationInput } from '@contract/schemas/findings';
import { ensureAssets } from '../../modules/assets';
import type { Work } from '../../platform/context';

export interface Place {
  target: Target;
  place: string;
}

/** With an asset for each. */
export async function locationsAt(work: Work, customerId: string, places: Place[]): Promise<LocationInput[]> {
  if (places.length === 0) return [];
  const ids = await ensureAssets(
    work,
    customerId,
    places.map(({ target }) => target),
  );
  return places.map(({ target, place }) => ({ assetId: ids.get(target.address) as string, place }));
}
