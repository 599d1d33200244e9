import type { FastifyInstance } from 'fastify';
import type { Runtime, Work } from './context';
import type { Route } from './http/route';
import type { Job, Routine } from './jobs/job';
import type { AnyDeclaration } from './resource/fields';

/** What a module or a flow gives the portal. */
export interface Module {
  routes?: Route[];
  jobs?: Job[];
  routines?: Routine[];
  /** Adds the records that every firm has, where they are missing. It runs at each start. */
  install?(work: Work): Promise<void>;
  /** For what is served beside the routes, such as a socket. It closes itself in the server's hooks. */
  attach?(app: FastifyInstance, runtime: Runtime): Promise<void>;
  /** Resources whose changes refresh open pages although they have no `GET /{plural}/:id`. Those with one always do. */
  live?: { declaration: AnyDeclaration }[];
}
