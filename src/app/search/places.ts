import { actsAs, type Role, type RoleHolder } from '@contract/roles';
import { capitalize } from '@contract/text';
import { pathOf } from '../../dataProvider';
import { RESOURCES } from '../screens';

/** Where the records of one of the API's lists are shown. */
export interface Place {
  resource: string;
  label: string;
  roles: readonly Role[];
  list: string;
  /** Without it, a record is shown by searching its list for its name. */
  page?: (id: string) => string;
}

/** For nouns whose screens are not at `/app/{name}`. */
const ELSEWHERE: Place[] = [
  {
    resource: 'services',
    label: 'Services',
    roles: ['admin'],
    list: '/app/settings/admin?tab=catalog',
    page: (id) => `/app/settings/admin?tab=catalog&service=${id}`,
  },
  {
    resource: 'findingtemplates',
    label: 'Templates',
    roles: ['manager', 'engineer', 'proofreader'],
    list: '/app/ai/editor/finding-templates',
    page: (id) => `/app/ai/editor/finding-templates/${id}`,
  },
  { resource: 'plans', label: 'Plans', roles: ['admin'], list: '/app/settings/admin?tab=plans' },
];

export function placesFor(user: RoleHolder): Place[] {
  const usual = RESOURCES.map(({ name, roles, menu, page }) => ({
    resource: pathOf(name),
    label: menu?.label ?? capitalize(name),
    roles,
    list: `/app/${name}`,
    page: page && ((id: string) => `/app/${name}/${id}`),
  }));
  return [...usual, ...ELSEWHERE].filter(({ roles }) => actsAs(user, ...roles));
}

export const searchIn = ({ list }: Place, q: string): string =>
  `${list}${list.includes('?') ? '&' : '?'}${new URLSearchParams({ filter: JSON.stringify({ q }) })}`;
