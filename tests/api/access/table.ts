import type { TestPortal } from '../../support/portal';

/** The columns of every row. All but the last three stand towards the demo's Alder & Finch Bank as their role says. */
export const CALLERS = [
  ...['admin', 'manager', 'sales', 'engineer', 'proofreader'],
  ...['vendor-admin', 'vendor-member', 'customer-admin', 'customer-member'],
  ...['other-vendor-admin', 'other-customer-admin', 'signed-out'],
];

export interface Call {
  /** For the path's `:names`, in order. */
  ids?: string[];
  query?: string;
  /** A function is given the caller's key. */
  body?: object | ((caller: string) => object | Promise<object>);
}

export interface AccessRow {
  route: string;
  /** One status for each of `CALLERS`. */
  answers: string;
  arrange?: (portal: TestPortal) => Call | Promise<Call>;
  /** Required of an update: the columns that each caller may write. Every other column is tried, and must not change. */
  writable?: Record<string, string[]>;
}

export const row = (
  route: string,
  answers: string,
  arrange?: AccessRow['arrange'],
  writable?: AccessRow['writable'],
): AccessRow => ({ route, answers, arrange, writable });

/** Arranges a call on one of the demo's records. */
export const on =
  (key: string, body?: Call['body']) =>
  ({ id }: TestPortal): Call => ({ ids: [id(key)], body });
export const sending = (body: Call['body']) => (): Call => ({ body });

export const ANYONE = '200 200 200 200 200  200 200 200 200  200 200 200';
export const SIGNED_IN = '200 200 200 200 200  200 200 200 200  200 200 401';
/** The same answer whoever asks, as for a link's token that is not valid. */
export const always = (status: number) => CALLERS.map(() => status).join(' ');
