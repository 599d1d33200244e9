import { createElement, lazy, type ComponentType } from 'react';
import type { ItemOf, ListName } from '@contract/api';
import { replyKeys } from '@contract/reply-keys';
import type { Records } from '@contract/resource/records';
import { actsAs } from '@contract/roles';
import { capitalize } from '@contract/text';
import { nameOf } from '@contract/words/nouns';
import { pathOf } from '../../dataProvider/paths';
import { defineScreens, type ResourceScreens, type Screens } from '../screens';
import type { Declared, Replacements } from './declared';

interface Plain<Item>
  extends Pick<ResourceScreens, 'roles'>, Partial<Omit<ResourceScreens, 'name' | 'roles'>>, Replacements<Item> {
  /** Imports the file of `contract/records/` that declares it. */
  records: () => Promise<object>;
  /** The pages that get a tab with their own records of this kind. */
  tabOn?: ListName[];
}

const TAB_ORDER = 55;

/** A list, a page, forms and tabs, all derived from the contract. Give `list` or `page` to replace a whole screen. */
export function declareScreens<Name extends ListName>(name: Name, plain: Plain<ItemOf<Name>>): Screens {
  const { records: load, tabOn = [], values, inputs, filters, ...screens } = plain;

  function derived<Props extends object>(
    part: 'DeclaredList' | 'DeclaredPage' | 'DeclaredTab',
    more?: object,
  ): ComponentType<Props> {
    return lazy(async () => {
      const [parts, exported] = await Promise.all([import('./screens'), load()]);
      const records = (Object.values(exported) as Records[]).find(({ path }) => path === pathOf(name));
      const declared = { resource: name, records, tabOn, values, inputs, filters } as Declared;
      return {
        default: (props: Props) =>
          createElement(parts[part] as ComponentType<object>, { declared, ...more, ...props } as object),
      };
    });
  }

  return defineScreens({
    resource: { name, list: derived('DeclaredList'), page: derived('DeclaredPage'), ...screens },
    tabs: tabOn.map((on) => ({
      on,
      key: name,
      label: screens.menu?.label ?? capitalize(nameOf(replyKeys(name)[0], 2)),
      order: TAB_ORDER,
      isShown: (_record, user) => actsAs(user, ...screens.roles),
      content: derived<{ record: never }>('DeclaredTab', { on }),
    })),
  });
}
