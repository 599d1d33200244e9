import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { getDefaultStore } from 'jotai';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { createMemoryRouter, RouterProvider } from 'react-router-dom';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { routes } from '../../src/app/routes';
import { sessionAtom, signInEndedAtom } from '../../src/state/session';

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
  firm: { name: 'Firm', today: '2026-01-01', currency: 'USD', demo: false },
  appLinks: [],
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

/** Shows the real app at an address. */
export function open(path: string) {
  const router = createMemoryRouter(routes, { initialEntries: [path] });
  render(<RouterProvider router={router} />);
  return router;
}

// The first page under /app has to load react-admin.
export const PATIENT = { timeout: 50_000 };

export async function submit(button: string, fields: Record<string, string> = {}) {
  const submitter = await screen.findByRole('button', { name: button }, PATIENT);
  for (const [label, text] of Object.entries(fields)) {
    await userEvent.click(screen.getByLabelText(new RegExp(`^${label}`)));
    await userEvent.paste(text);
  }
  await userEvent.click(submitter);
}

beforeAll(() => {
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
  store.set(sessionAtom, null);
  store.set(signInEndedAtom, false);
});
afterAll(() => server.close());
