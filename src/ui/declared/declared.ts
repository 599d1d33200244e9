import { parentsOf } from '@contract/resource/spec';
import type { Reference } from '@contract/schemas/common';
import type { ComponentType } from 'react';
import type { RaRecord } from 'react-admin';
import type { ListName } from '@contract/api';
import type { Records } from '@contract/resource/records';
import { resourceOf } from '../../dataProvider/paths';

export type Row = RaRecord<string> & { can: string[] };

/** By field: ordinary components that take the place of the derived ones. */
export interface Replacements<Item = Row> {
  /** In a column and on the page. */
  values?: Record<string, ComponentType<{ record: Item }>>;
  inputs?: Record<string, ComponentType>;
  filters?: Record<string, ComponentType>;
}

export interface Declared extends Replacements {
  resource: ListName;
  records: Records;
  tabOn?: ListName[];
}

/** The record on whose page this one is listed. */
export function parentOf({ records, tabOn }: Declared, record: Row): { resource: string; to: Reference } | undefined {
  const found = parentsOf(records).map(({ path, field }) => ({
    resource: resourceOf(path),
    to: record[field.replace(/Id$/, '')] as Reference,
  }));
  return found.find(({ resource, to }) => to && tabOn?.includes(resource as ListName));
}
