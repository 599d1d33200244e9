import type { Route } from './http/route';
import type { Job, Routine } from './jobs/job';

/** What a module or a flow gives the portal. */
export interface Module {
  routes?: Route[];
  jobs?: Job[];
  routines?: Routine[];
}
