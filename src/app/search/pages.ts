import { actsAs } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';
import type { Destination } from '../../ui/byName';
import { menuFor } from '../menu';
import { PAGES, RESOURCES } from '../screens';
import { placesFor } from './places';

/** Every page that this person can open without choosing a record: the menu's, and then the others. */
export function pagesFor(user: Session['user']): Destination[] {
  const outsideMenu = RESOURCES.filter(({ menu }) => !menu).map(({ name }) => name);
  return [
    ...menuFor(user).map(({ label, path }) => ({ label, to: path })),
    ...placesFor(user).flatMap(({ resource, label, list }) =>
      outsideMenu.includes(resource) ? { label, to: list } : [],
    ),
    ...PAGES.flatMap(({ label, roles, path }) =>
      label && actsAs(user, ...roles) ? { label, to: `/app/${path}` } : [],
    ),
  ].map((page) => ({ ...page, within: [] }));
}
