import type { Route } from '../http/route';
import { bulkRoutes } from './bulk';
import { columnsRoute } from './columns';
import type { Resource } from './resource';
import { searchRoute } from './search';

/** The resources that have a list of their own, or the declared update, by their path. */
export function resourcesWith(routes: Route[], offer: 'lists' | 'updates'): Map<string, Resource> {
  return new Map(
    routes.flatMap(({ path, [offer]: resource }) => (resource ? [[path.split('/')[1] ?? '', resource] as const] : [])),
  );
}

/** The routes, and with them those that reach across every resource which they declare. */
export function withSharedRoutes(routes: Route[]): Route[] {
  const lists = resourcesWith(routes, 'lists');
  return [...routes, searchRoute(lists), columnsRoute(lists), ...bulkRoutes(resourcesWith(routes, 'updates'))];
}
