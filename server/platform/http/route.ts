import type { Through } from '@contract/history';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { partsOf, type Call, type CallSpec, type ParamsOf, type ReplyFields } from '@contract/call';
import type { Role } from '@contract/roles';
import type { Context, Work } from '../context';
import type { Resource } from '../resource/resource';
import type { Scope } from '../scope';

/** Who may make one of the contract's calls. */
export interface RouteSpec {
  /** The firm's admin passes wherever a staff role does. */
  roles: readonly Role[] | 'anyone';
  /** Lets a customer's unconfirmed user make this write. Their reads are limited by the scopes. */
  openToUnconfirmed?: boolean;
  /** Closed to API tokens: it changes how someone signs in, or gives out another credential. */
  needsSignIn?: boolean;
  /** No person causes this call, so it keeps no sign-in alive. For a caller that cannot say so in a header. */
  isBackground?: boolean;
  /** What `:id` names, so that a caller in the wrong role gets 404 rather than 403 when they cannot see it. */
  subject?: Scope;
  /** What the history says that its writes came through, if not a screen or a token. */
  through?: Through;
  /** It changes the settings that the GET at its path shows, whose old and new values the history then keeps. */
  isSettings?: boolean;
}

export type Parsed<Declared, Part extends string> = Declared extends { checkedByHandler: true }
  ? undefined
  : Declared extends Record<Part, infer Schema extends z.ZodType>
    ? z.output<Schema>
    : undefined;

interface Incoming<Declared extends Call> {
  params: ParamsOf<Declared['name']>;
  body: Parsed<Declared, 'body'>;
  query: Parsed<Declared, 'query'>;
  request: FastifyRequest;
  response: FastifyReply;
}

/** What a handler returns. With a `raw` reply it sends one itself. */
export type Answer<Declared extends Call> = Declared['reply'] extends infer Reply extends ReplyFields
  ? { [Name in keyof Reply]: z.input<Reply[Name]> }
  : unknown;

/** What a handler returns when it has sent a file in place of its usual reply. */
export const SENT = Symbol('sent');

export interface Route extends RouteSpec, CallSpec {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  isOneTransaction?: boolean;
  /** Set on a resource's own list and its declared update, from which search and bulk edit learn of it. */
  lists?: Resource;
  updates?: Resource;
  /** Set on every list of a resource, also under a parent. */
  shows?: Resource;
  handle(context: Context, incoming: Record<keyof Incoming<Call>, unknown>): unknown;
}

type Definer<Method extends Route['method'], Extra> = <Declared extends Call<`${Method} /${string}`>>(
  call: Declared,
  spec: RouteSpec,
  handler: (incoming: Incoming<Declared> & Extra) => Promise<NoInfer<Answer<Declared>>> | NoInfer<Answer<Declared>>,
) => Route;

const withContext: Definer<Route['method'], { context: Context }> = (call, spec, handler) => ({
  ...{ ...call, ...partsOf(call.name), ...spec },
  handle: (context, incoming) => handler({ ...incoming, context } as never),
});

const inTransaction: Definer<Route['method'], { work: Work }> = (call, spec, handler) => ({
  ...{ ...call, ...partsOf(call.name), ...spec },
  isOneTransaction: true,
  handle: (context, incoming) => context.transact(async (work) => handler({ ...incoming, work } as never)),
});

/** A GET. */
export const read: Definer<'GET', { context: Context }> = withContext;
/** A POST whose whole handler is one transaction. */
export const command: Definer<'POST', { work: Work }> = inTransaction;
/** A DELETE whose whole handler is one transaction. */
export const removal: Definer<'DELETE', { work: Work }> = inTransaction;
/** A POST with slow steps, such as hashing or receiving a file, which opens its own transactions between them. */
export const post: Definer<'POST', { context: Context }> = withContext;
/** A DELETE with steps outside its transaction, such as removing a file once the row is gone. */
export const erasure: Definer<'DELETE', { context: Context }> = withContext;
