import type { TestPortal } from '../../support/portal';
import type { AccessRow, Call } from './table';

export const rows = Object.values(
  import.meta.glob<AccessRow[]>('./rows/*.ts', { eager: true, import: 'default' }),
).flat();

export async function sendAs(portal: TestPortal, route: string, caller: string, { ids = [], query, body }: Call) {
  const [method, pattern] = route.split(' ') as [string, string];
  const unused = [...ids];
  const path = pattern.replace(/:\w+/g, () => unused.shift()!) + (query ? `?${query}` : '');
  const client = caller === 'signed-out' ? portal.visitor() : await portal.as(caller);
  return client.call(method, path, typeof body === 'function' ? await body(caller) : body);
}
