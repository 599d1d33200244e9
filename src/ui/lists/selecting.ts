import { createContext } from 'react';
import { useListContext } from 'react-admin';
import type { BulkField } from '@contract/schemas/lists';
import { pathOf } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';

/** True while the rows of a list page are being picked for a bulk edit. */
export const SelectingContext = createContext(false);

/** What the reader may change on several of the surrounding list's records at once. */
export function useBulkFields(): BulkField[] {
  const { resource } = useListContext();
  return useRead<{ fields: Record<string, BulkField[]> }>('bulk').data?.fields[pathOf(resource)] ?? [];
}
