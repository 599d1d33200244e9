import { lazy } from 'react';
import type { Role } from '@contract/roles';
import type { Screens } from '../ui/screens';

const DECLARED = Object.values(
  import.meta.glob<Screens>(['../resources/*/index.ts', '../custom-pages/*/index.ts', '../chat/index.ts'], {
    eager: true,
    import: 'default',
  }),
);

export const Home = lazy(() => import('../custom-pages/home/Home'));
export const RESOURCES = DECLARED.flatMap(({ resource }) => resource ?? []);
export const PAGES = DECLARED.flatMap(({ pages }) => pages ?? []);
export const TABS = DECLARED.flatMap(({ tabs }) => tabs ?? []);
export const PLACES = DECLARED.flatMap(({ places }) => places ?? []);

export function rolesOf(nameOrPath: string): readonly Role[] | undefined {
  return (RESOURCES.find(({ name }) => name === nameOrPath) ?? PAGES.find(({ path }) => path === nameOrPath))?.roles;
}
