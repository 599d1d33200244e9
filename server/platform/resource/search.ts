import { listCalls } from '@contract/calls/lists';
import { actsAs, ROLES } from '@contract/roles';
import type { Reference } from '@contract/schemas/common';
import { MOST_MATCHES_COUNTED, SearchGroup } from '@contract/schemas/lists';
import { read, type Route } from '../http/route';
import type { Resource, Shown } from './resource';

const MATCHES_EACH = 5;

function matchOf(record: Shown, [firstSearched = 'id']: readonly string[]): SearchGroup['matches'][number] {
  const owners = [record.customer ?? record.company ?? record.vendor, record.project] as (Reference | undefined)[];
  return {
    id: record.id,
    name: (record.name ?? record.title ?? record[firstSearched] ?? '') as string,
    detail: owners.flatMap((owner) => owner?.name ?? []).join(' · '),
  };
}

/** One search over every list that the caller may read. It asks each as the caller, so it can show nothing more. */
export function searchRoute(resources: Map<string, Resource>): Route {
  return read(listCalls['GET /search'], { roles: ROLES }, async ({ context, query }) => {
    const groups = [...resources].map(async ([name, resource]): Promise<SearchGroup[]> => {
      const { search, readers } = resource.declaration;
      if (!search || !actsAs(context.actor, ...readers) || query.in?.includes(name) === false) return [];
      const page = { q: query.q, limit: String(MATCHES_EACH) };
      const { count, records } = await resource.list(context, page, undefined, MOST_MATCHES_COUNTED);
      return count > 0 ? [{ resource: name, count, matches: records.map((each) => matchOf(each, search)) }] : [];
    });
    return { results: (await Promise.all(groups)).flat() };
  });
}
