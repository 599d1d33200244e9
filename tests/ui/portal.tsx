import { Integration } from '@contract/schemas/integrations';
import { cleanup, configure, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { getDefaultStore } from 'jotai';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { createMemoryRouter, RouterProvider } from 'react-router-dom';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { z } from 'zod';
import { strictly } from '../../server/platform/validation';
import { routes } from '../../src/app/routes';
import { sessionAtom, signInEndedAtom } from '../../src/state/session';
import { sampleOf } from '../support/sample';

export const SESSION = {
  success: true,
  profile: {
    id: 'p',
    name: 'Sam',
    email: 'sam@example.com',
    pictureUrl: null,
    timeZone: null,
    theme: 'system',
    mutedMail: [],
  },
  user: { id: 'u', name: 'Sam', accountType: 'staff', roles: ['sales'], confirmed: true },
  company: { id: 'f', name: 'Firm' },
  memberships: [],
  firm: { name: 'Firm', today: '2026-01-01', currency: 'USD', demo: false, sendsMail: true },
  appLinks: [],
  draftKey: 'ab'.repeat(32),
  timeLeft: { idleMs: 1_800_000, lifetimeMs: 43_200_000 },
};

export const store = getDefaultStore();
const server = setupServer(
  http.get('*/api/app/session', () => HttpResponse.json({ success: false }, { status: 401 })),
  http.all('*/api/*', () => HttpResponse.json({ success: false }, { status: 404 })),
);

/** How the API answers one call. Status 0 is no response at all. */
export function answer(call: string, status: number, body: object = {}) {
  const [method, path] = call.split(' ') as ['GET' | 'POST', string];
  const handle = method === 'GET' ? http.get : http.post;
  server.use(
    handle(`*/api/${path}`, () => (status === 0 ? HttpResponse.error() : HttpResponse.json(body, { status }))),
  );
}

const CALLS: Record<string, any> = Object.assign(
  {},
  ...Object.values(import.meta.glob<object>('../../contract/{calls,records}/*.ts', { eager: true }))
    .flatMap(Object.entries)
    .map(([name, value]) => (name.endsWith('Calls') ? value : name.endsWith('Records') ? value.calls : {})),
);

/** What the server would refuse in this body. */
export const problemsWith = (call: string, body: unknown) =>
  strictly(CALLS[call.replace(' ', ' /')].body ?? z.object({})).safeParse(body).error?.issues ?? [];

/** Answers a write, and collects what was sent to it. Each further answer is for the next try. */
export function receive(call: string, ...answers: [status: number, body?: object][]) {
  const [method, path] = call.split(' ') as ['POST' | 'DELETE', string];
  const received: { body: any; key: string | null }[] = [];
  server.use(
    (method === 'POST' ? http.post : http.delete)(`*/api/${path}`, async ({ request }) => {
      const [status, body] = answers[received.length] ?? answers.at(-1) ?? [200];
      received.push({ body: await request.json().catch(() => undefined), key: request.headers.get('idempotency-key') });
      return status === 0 ? HttpResponse.error() : HttpResponse.json({ success: status === 200, ...body }, { status });
    }),
  );
  return received;
}

export function signedInAs(role: string) {
  const accountType = /^(vendor|customer)/.exec(role)?.[0] ?? 'staff';
  answer('GET app/session', 200, { ...SESSION, user: { ...SESSION.user, accountType, roles: [role] } });
}

/** Serves records of a declared resource, as a list that pages and searches by name, and one by one. */
export function serve(records: any, ...values: object[]) {
  const rows = values.map((each) => ({ ...sampleOf(records.views.at(-1)), ...each }));
  const list = ({ request }: { request: Request }) => {
    const query = new URL(request.url).searchParams;
    const found = rows.filter((row) => JSON.stringify(row).includes(query.get('q') ?? ''));
    const offset = Number(query.get('offset'));
    const page = found.slice(offset, offset + Number(query.get('limit') ?? 25));
    return HttpResponse.json({ success: true, count: found.length, [records.plural]: page });
  };
  server.use(
    http.get(`*/api/${records.path}`, list),
    http.get(`*/api/:parent/:id/${records.path}`, list),
    http.get(`*/api/${records.path}/:id`, ({ params }) => {
      const row = rows.find(({ id }) => id === params.id);
      return row && HttpResponse.json({ success: true, [records.name]: row });
    }),
  );
  return rows;
}

export const serveIntegrations = (values: object) =>
  serve(
    { path: 'integrations', name: 'integration', plural: 'integrations', views: [Integration] },
    { connected: true, ...values },
  );

/** Shows the real app at an address. */
export function open(path: string) {
  const router = createMemoryRouter(routes, { initialEntries: [path] });
  render(<RouterProvider router={router} />);
  return router;
}

// The first page under /app has to load react-admin.
export const PATIENT = { timeout: 50_000 };

export const press = async (name: string | RegExp) =>
  userEvent.click((await screen.findAllByRole('button', { name }, PATIENT))[0]!);

export async function submit(button: string, fields: Record<string, string> = {}) {
  const submitter = await screen.findByRole('button', { name: button }, PATIENT);
  for (const [label, text] of Object.entries(fields)) {
    await userEvent.click(screen.getByLabelText(new RegExp(`^${label}`)));
    await userEvent.paste(text);
  }
  await userEvent.click(submitter);
}

beforeAll(() => {
  // A screen's first use compiles it.
  configure({ asyncUtilTimeout: 20_000 });
  server.listen({ onUnhandledRequest: 'error' });
  window.scrollTo = () => undefined;
  // jsdom has no server-sent events.
  Object.assign(globalThis, {
    EventSource: class extends EventTarget {
      close() {}
    },
  });
});
afterEach(() => {
  cleanup();
  server.resetHandlers();
  localStorage.clear();
  sessionStorage.clear();
  vi.restoreAllMocks();
  store.set(sessionAtom, null);
  store.set(signInEndedAtom, false);
});
afterAll(() => server.close());
