import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { storable } from '@contract/text';
import type { z } from 'zod';
import type { Runtime } from '../../platform/context';
import { outboundFetch, OutboundError } from '../../platform/outbound/client';

const TIMEOUT_MS = 15_000;

/**
 * - `outage`: the call may or may not have taken effect. It is repeated.
 * - `busy`: a rate limit. Nothing is sent for `waitMs`.
 * - `setup`: nothing works until someone acts. It is repeated.
 * - `later`: this delivery waits for `waitMs`, and nothing is wrong.
 * - `refused`: this delivery cannot work, and the others go on. `gone` says so of its ticket.
 * - `closed`: the other side wants no more.
 */
type Trouble = 'outage' | 'busy' | 'setup' | 'later' | 'refused' | 'gone' | 'closed';

/** Its message shows on the integration's page, and says what to do. */
export class ServiceProblem extends Error {
  constructor(
    readonly trouble: Trouble,
    message: string,
    readonly waitMs = 0,
  ) {
    super(storable(message));
  }
}

export interface Answer {
  service: string;
  status: number;
  ok: boolean;
  headers: Headers;
  text: string;
}

export interface Request {
  method?: string;
  headers?: Record<string, string>;
  /** Anything but a string is sent as JSON. */
  body?: unknown;
  /** Leaves a 429 to the caller. */
  readsRateLimits?: boolean;
}

/** Cuts between characters, to a length in UTF-16 units. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function rateLimited(service: string, waitMs: number): ServiceProblem {
  const message = t('{service} asked the portal to slow down. Deliveries go on by themselves after the pause.', {
    service,
  });
  return new ServiceProblem('busy', message, Math.min(Math.max(waitMs, 1000), DAY_MS));
}

export function retryAfterOf(headers: Headers, now: string): number {
  const value = headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.parse(now);
  return Number.isNaN(wait) ? MINUTE_MS : wait;
}

/** Throws what means the same for every service: no answer, 429 and 5xx. It follows no redirect. */
export async function callService(runtime: Runtime, service: string, url: string, request: Request): Promise<Answer> {
  const body = typeof request.body === 'string' ? request.body : JSON.stringify(request.body);
  const method = request.method ?? (body ? 'POST' : 'GET');
  const sent = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }), ...request.headers };
  let answer: Answer;
  try {
    const limits = { timeoutMs: TIMEOUT_MS, maxBytes: 20 * MEGABYTE };
    const reply = await outboundFetch(runtime.config, url, { method, headers: sent, body, redirect: 'manual' }, limits);
    answer = { service, status: reply.status, ok: reply.ok, headers: reply.headers, text: await reply.text() };
  } catch (error) {
    const reason =
      error instanceof OutboundError
        ? error.message.replace(/\.$/, '')
        : t('{service} broke off its answer', { service });
    throw new ServiceProblem(
      'outage',
      t('{reason}. Check the address if this lasts. Deliveries are kept and tried again.', { reason }),
    );
  }
  const { status, headers } = answer;
  if (status === 429 && !request.readsRateLimits)
    throw rateLimited(service, retryAfterOf(headers, runtime.clock.now()));
  if (status < 500 && status !== 408) return answer;
  const wait = headers.has('retry-after') ? Math.min(retryAfterOf(headers, runtime.clock.now()), DAY_MS) : 0;
  throw new ServiceProblem(
    'outage',
    t('{service} is having trouble ({status}). Deliveries are kept and tried again.', { service, status }),
    wait,
  );
}

export function tryJson<Shape extends z.ZodType>({ text }: Answer, shape: Shape): z.output<Shape> | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function jsonOf<Shape extends z.ZodType>(answer: Answer, shape: Shape): z.output<Shape> {
  const value = tryJson(answer, shape);
  if (value !== undefined) return value;
  const what = answer.text.trim() ? t('an answer that the portal cannot read') : t('an empty answer');
  throw new ServiceProblem(
    'outage',
    t('{service} gave {what}. Check the address if this lasts. Deliveries are kept and tried again.', {
      service: answer.service,
      what,
    }),
  );
}

const MOST_PAGES = 100;

/** Every row of a list that pages by the `Link` header, given its first page. */
export async function linkedPages<Row extends z.ZodType>(
  first: Answer,
  row: Row,
  fetchPage: (address: string) => Promise<Answer>,
): Promise<z.output<Row>[]> {
  const rows: z.output<Row>[] = [];
  for (let page = 0, answer = first; page < MOST_PAGES; page += 1) {
    rows.push(...jsonOf(answer, row.array()));
    const next = /<([^<>]+)>;\s*rel="next"/.exec(answer.headers.get('link') ?? '')?.[1];
    if (!next) return rows;
    answer = await fetchPage(next);
  }
  throw new ServiceProblem(
    'setup',
    t('{service}’s list has more than {pages} pages. Use a less busy place.', {
      service: first.service,
      pages: MOST_PAGES,
    }),
  );
}

export const hundreds = <Item>(items: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / 100) }, (_, index) => items.slice(index * 100, index * 100 + 100));

export const basicAuth = (user: string, password = ''): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

export const wrongCredentials = (service: string): ServiceProblem =>
  new ServiceProblem(
    'setup',
    t('{service} does not accept the credentials: they are wrong, expired or revoked. Enter new ones.', { service }),
  );

export const ticketGone = (service: string): ServiceProblem =>
  new ServiceProblem(
    'gone',
    t(
      'The ticket was deleted in {service}, or this account can no longer see it. Create a new one from the finding’s page.',
      { service },
    ),
  );
