import type { Page } from '@playwright/test';
import { runnerImport } from 'vite';
import { actsAs, ROLES, SELLERS, type Role } from '@contract/roles';

// The app finds its screens with `import.meta.glob`, which only Vite understands.
const { PAGES, RESOURCES } = (
  await runnerImport<typeof import('@src/app/screens')>('./src/app/screens.ts', { resolve: { tsconfigPaths: true } })
).module;

const CREATORS: Record<string, readonly Role[]> = { quotes: SELLERS, subscriptions: ['sales', 'vendor-admin'] };
export const ROUTES: { path: string; roles: readonly Role[] }[] = [
  { path: '', roles: ROLES },
  ...RESOURCES.flatMap(({ name, roles, page, create }) => [
    { path: name, roles },
    ...(page ? [{ path: `${name}/:id`, roles }] : []),
    ...(create ? [{ path: `${name}/create`, roles: CREATORS[name] ?? roles }] : []),
  ]),
  ...PAGES,
];
const LISTS: Record<string, string> = {
  partners: 'vendors',
  pentests: 'assessments',
  'finding-templates': 'findingtemplates',
};

/** A record with something in it shows more of its page than the first one may. */
const PREFERRED: Record<string, string> = { assessments: 'stage=testing', projects: 'q=Online banking' };

export const mayOpen = (role: Role, roles: readonly Role[]) => actsAs({ roles: [role] }, ...roles);
/** The routes are dealt out among their roles, staff first, who have records of every kind. */
export const openerOf = (roles: readonly Role[], index: number) =>
  roles.includes('customer-admin') && index % 2 === 0 ? 'customer-admin' : ROLES.find((role) => mayOpen(role, roles));

/** The route with one of this person's records in it, if they have any. */
export async function addressOf(page: Page, path: string) {
  const noun = /([\w-]+)\/:id/.exec(path)?.[1];
  const address = `/app/${path.replace(/\/:tab\??/, '/testing')}`;
  if (!noun) return address;
  const list = LISTS[noun] ?? noun;
  const first = async (query = '') =>
    Object.values(await (await page.request.get(`/api/${list}?limit=1&${query}`)).json()).find(Array.isArray)?.[0];
  const record = (await first(PREFERRED[list])) ?? (await first());
  return record && address.replace(':id', record.id);
}
