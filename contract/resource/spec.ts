import type { z } from 'zod';
import type { Role } from '../roles';

/** What browser and server both know of a resource. `Field` is the name of one in its widest view. */
export interface RecordsSpec<Field extends string = string> {
  /** Who may call the list and the get. The server's scope still decides which rows they see. */
  readers: readonly Role[];
  /** What each audience is shown, narrowest first. Each view extends the one before it. */
  views: readonly [z.ZodObject, ...z.ZodObject[]];
  /** The paths of the records that have a list of these: `GET /{path}/:id/…`. */
  under?: readonly string[];
  /** For a resource that has no `GET …/:id`, or no list of its own either. */
  only?: 'lists' | 'nested lists';
  /** Search, filters and sorts reach only the fields in the reader's view. */
  search?: readonly Field[];
  filters?: readonly Field[];
  /** The values of filters that are not simply "this field is one of these". */
  namedFilters?: Record<string, z.ZodType>;
  /** The first is the default; `-` before it makes that descending. */
  sort: readonly [Field | `-${Field}`, ...Field[]];
  /** The fields that each role may write. The admin writes what any staff role does. */
  writes?: Partial<Record<Role, z.ZodObject>>;
  /** Who may delete a record outright. */
  deleters?: readonly Role[];
  create?: {
    roles: readonly Role[];
    required: readonly Field[];
    parent?: ParentSpec<Field> | readonly ParentSpec<Field>[];
  };
}

/** A record that a new one is made under: `POST /{path}/:id/…` then sets `field`. */
export interface ParentSpec<Field extends string = string> {
  path: string;
  field: Field;
}

export const parentsOf = ({ create }: RecordsSpec): ParentSpec[] => [create?.parent ?? []].flat();
