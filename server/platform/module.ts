import type { Route } from './http/route';
import type { Job, Routine } from './jobs/job';
import type { AnyDeclaration } from './resource/fields';

/** What a module or a flow gives the portal. */
export interface Module {
  routes?: Route[];
  jobs?: Job[];
  routines?: Routine[];
  /** Resources whose changes refresh open pages although they have no `GET /{plural}/:id`. Those with one always do. */
  live?: { declaration: AnyDeclaration }[];
}
