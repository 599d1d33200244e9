import { createContext, useEffect, useEffectEvent } from 'react';
import { useListContext } from 'react-admin';
import type { BulkField } from '@contract/schemas/lists';
import { useRead } from '../../dataProvider/hooks';
import { pathOf } from '../../dataProvider/paths';

/** True while the rows of a list page are being picked for a bulk edit. */
export const SelectingContext = createContext(false);

/** What the reader may change on several of the surrounding list's records at once. */
export function useBulkFields(): BulkField[] {
  const { resource } = useListContext();
  return useRead('GET /bulk').data?.fields[pathOf(resource)] ?? [];
}

/** Rows that a new search or filter has put out of sight must not be changed with those that show. */
export function useSelectionOfThisSearch(): void {
  const { filterValues, onUnselectItems } = useListContext();
  const unselect = useEffectEvent(() => onUnselectItems());
  const search = JSON.stringify(filterValues);
  useEffect(() => unselect(), [search]);
}
