import type { FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { Role } from '@contract/roles';
import type { Context, Work } from '../context';
import type { Resource } from '../resource/resource';
import type { Scope } from '../scope';

/** The `:names` in a path. Each is a record's id. */
type ParamsOf<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Record<Name, string>
    : unknown;

type Fields = Record<string, z.ZodType>;

export interface RouteSpec<Body = unknown, Query = unknown, Reply extends Fields = Fields> {
  summary: string;
  /** Who may call. The firm's admin passes wherever a staff role does. */
  roles: readonly Role[] | 'anyone';
  /** Lets a customer's unconfirmed user make this write. Their reads are limited by the scopes. */
  openToUnconfirmed?: boolean;
  /** Closed to API tokens: it changes how someone signs in, or gives out another credential. */
  needsSignIn?: boolean;
  /** No person causes this call, so it keeps no sign-in alive. For a caller that cannot say so in a header. */
  isBackground?: boolean;
  /** What `:id` names, so that a caller in the wrong role gets 404 rather than 403 when they cannot see it. */
  subject?: Scope;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** Documents input whose rules depend on the caller, or that is multipart, and so is parsed by the handler. */
  checkedByHandler?: { body?: z.ZodType; query?: z.ZodType; multipart?: boolean };
  /** The reply's fields beside `success`; anything else is dropped. With `raw`, the handler sends the reply itself. */
  reply: Reply | 'raw';
}

interface Call<Path extends string, Body, Query> {
  params: ParamsOf<Path>;
  body: Body;
  query: Query;
  request: FastifyRequest;
  response: FastifyReply;
}

type Answer<Reply extends Fields> = string extends keyof Reply
  ? unknown
  : { [Name in keyof Reply]: z.input<Reply[Name]> };

/** What a handler returns when it has sent a file in place of its usual reply. */
export const SENT = Symbol('sent');

export interface Route extends RouteSpec {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  /** Set on a resource's own list and its declared update, from which search and bulk edit learn of it. */
  lists?: Resource;
  updates?: Resource;
  /** Set on every list of a resource, also under a parent. */
  shows?: Resource;
  handle(context: Context, call: Call<string, unknown, unknown>): unknown;
}

type Definer<Extra> = <Path extends string, Body = undefined, Query = undefined, Reply extends Fields = Fields>(
  path: Path,
  spec: RouteSpec<Body, Query, Reply>,
  handler: (call: Call<Path, Body, Query> & Extra) => Promise<NoInfer<Answer<Reply>>> | NoInfer<Answer<Reply>>,
) => Route;

function withContext(method: Route['method']): Definer<{ context: Context }> {
  return (path, spec, handler) => ({
    ...spec,
    method,
    path,
    handle: (context, call) => handler({ ...call, context } as never),
  });
}

function inTransaction(method: Route['method']): Definer<{ work: Work }> {
  return (path, spec, handler) => ({
    ...spec,
    method,
    path,
    handle: (context, call) => context.transact(async (work) => handler({ ...call, work } as never)),
  });
}

/** A GET. */
export const read = withContext('GET');
/** A POST whose whole handler is one transaction. */
export const command = inTransaction('POST');
/** A DELETE whose whole handler is one transaction. */
export const removal = inTransaction('DELETE');
/** A POST with slow steps, such as hashing or receiving a file, which opens its own transactions between them. */
export const post = withContext('POST');
/** A DELETE with steps outside its transaction, such as removing a file once the row is gone. */
export const erasure = withContext('DELETE');
