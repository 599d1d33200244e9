import { replyKeys } from '@contract/reply-keys';
import { actsAs, type RoleHolder } from '@contract/roles';
import { capitalize } from '@contract/text';
import { nameOf } from '@contract/words/nouns';
import type { Place } from '../../ui/screens';
import { PLACES, RESOURCES } from '../screens';

export function placesFor(user: RoleHolder): Place[] {
  const usual = RESOURCES.map(({ name, roles, menu, page }) => ({
    resource: name,
    label: menu?.label ?? capitalize(nameOf(replyKeys(name)[0], 2)),
    roles,
    list: `/app/${name}`,
    page: page && ((id: string) => `/app/${name}/${id}`),
  }));
  return [...usual, ...PLACES].filter(({ roles }) => actsAs(user, ...roles));
}

export const searchIn = ({ list }: Place, q: string): string =>
  `${list}${list.includes('?') ? '&' : '?'}${new URLSearchParams({ filter: JSON.stringify({ q }) })}`;
