import type { ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { RecordPicker } from '../RecordPicker';

export function useFilter(source: string): [string, (value: string | undefined) => void] {
  const { filterValues, setFilters } = useListContext();
  const filters = filterValues as Record<string, string | string[] | undefined>;
  return [[filters[source] ?? ''].flat()[0] ?? '', (value) => setFilters({ ...filters, [source]: value })];
}

/** Filters a list by one record, out of more than a `ChoiceFilter` could show. */
export function RecordFilter({ source, ...picker }: { source: string; resource: string; label: string }): ReactElement {
  const [id, setId] = useFilter(source);
  return <RecordPicker {...picker} value={id} onChange={setId} />;
}
