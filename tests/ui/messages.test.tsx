import { act, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { describe, expect, test, vi } from 'vitest';
import { loadSession, renewSession } from '../../src/authProvider/session';
import { sessionAtom } from '../../src/state/session';
import { answer, open, PATIENT, SESSION, store, submit } from './portal';

// The texts are spelled out here, so that a slip in the catalog fails.
const OFFLINE = 'The server is currently offline for maintenance. Please try again later.';
const SERVER_ERROR = 'A server error occurred. Contact support if the issue persists.';
const API_ERROR = 'There was an error communicating with the API. Please try again later.';
const SAID = { success: false, message: 'The server said this.' };
const EMAIL = { Email: 'sam@example.com' };

const alert = async () => (await screen.findByRole('alert', {}, PATIENT)).textContent;

test.each([
  [0, OFFLINE],
  [401, SAID.message],
  [429, SAID.message],
  [400, SERVER_ERROR],
  [500, SERVER_ERROR],
  [503, SERVER_ERROR],
])('signing in, status %i shows “%s”', async (status, message) => {
  answer('POST auth/login', status, SAID);
  open('/auth/login');
  await submit('Continue', { ...EMAIL, Password: 'secret' });
  expect(await alert()).toBe(message);
});

test.each([
  [0, OFFLINE],
  [401, 'The verification code was incorrect. Please try again.'],
  [429, API_ERROR],
  [500, API_ERROR],
])('verifying, status %i shows “%s”', async (status, message) => {
  answer('POST auth/verify', status, SAID);
  open('/auth/verify');
  await submit('Sign in', { 'Verification code': '123456' });
  expect(await alert()).toBe(message);
});

describe.each([
  [400, SAID, SAID.message],
  [500, {}, OFFLINE],
  [0, {}, OFFLINE],
])('with status %i and the body %j', (status, body, message) => {
  test.each([
    ['forgot', 'Send the link', EMAIL],
    ['lockdown', 'Lock my account down', {}],
    ['reset', 'Save the password', { 'New password': 'a new password' }],
    ['signup', 'Create my account', { 'Your name': 'Sam', 'Work email': EMAIL.Email, 'Company name': 'Co' }],
  ])(`%s shows “${message}”`, async (page, button, fields) => {
    answer('POST auth/reset/start', 200, { success: true, details: { email: EMAIL.Email } });
    answer(`POST auth/${page}`, status, body);
    open(`/auth/${page}?token=t`);
    await submit(button, fields);
    expect(await alert()).toBe(message);
  });

  test.each(['reset', 'activate'])(`the start of %s shows “${message}”`, async (page) => {
    answer(`POST auth/${page}/start`, status, body);
    open(`/auth/${page}?token=t`);
    expect((await screen.findByText(message, {}, PATIENT)).previousSibling?.textContent).toBe(
      'This link cannot be used',
    );
  });
});

test('an expired invitation offers a new one', async () => {
  answer('POST auth/activate/start', 400, { code: 'link-expired', message: 'This link has expired.' });
  answer('POST auth/activate/renew', 200, { success: true });
  open('/auth/activate?token=t');
  await submit('Send me a new link');
  expect((await screen.findByText(/new invitation/)).previousSibling?.textContent).toBe('Check your mail');
});

test.each([
  [200, { success: false, error: 'The list said this.' }, 'The list said this.'],
  [200, {}, 'The server returned an unexpected response.'],
  [200, { success: true, count: 3 }, 'Could not extract the items from the response.'],
  [500, SAID, SAID.message],
  [500, { message: '' }, 'An unknown error occurred.'],
  [0, {}, OFFLINE],
])('a list, with status %i and the body %j, shows “%s” in its place', async (status, body, message) => {
  answer('GET app/session', 200, SESSION);
  answer('GET vendors', status, body);
  open('/app/partners');
  expect((await screen.findByText('This list could not be loaded', {}, PATIENT)).nextSibling?.textContent).toBe(
    message,
  );
});

describe('the session', () => {
  async function openSignedIn(session = SESSION) {
    answer('GET app/session', 200, session);
    answer('GET vendors', 200, { success: true, count: 0, vendors: [] });
    const router = open('/app/partners?page=1');
    await screen.findByRole('heading', { name: 'Partners' }, PATIENT);
    return router;
  }

  test('a renewal answered 401 clears it and keeps the page to come back to; another failure does not', async () => {
    const router = await openSignedIn();
    answer('POST app/session', 503);
    await act(renewSession);
    expect(store.get(sessionAtom)?.user.name).toBe('Sam');
    for (const method of ['GET', 'POST']) answer(`${method} app/session`, 401);
    await act(renewSession);
    expect(store.get(sessionAtom)).toBeNull();
    await waitFor(() =>
      expect(router.state.location).toMatchObject({ pathname: '/auth/login', state: { next: '/app/partners?page=1' } }),
    );
  });

  test.each([0, 401, 500])('a load that fails with status %i clears session, user and company', async (status) => {
    await openSignedIn();
    answer('GET app/session', status);
    await act(loadSession);
    expect(store.get(sessionAtom)).toBeNull();
    await screen.findByRole('heading', { name: 'Sign in' });
  });

  test('a failed sign-out shows a negative notification', async () => {
    await openSignedIn();
    answer('POST auth/logout', 500, SAID);
    await submit('Account: Sam');
    await userEvent.click(screen.getByRole('menuitem', { name: 'Sign out' }));
    expect((await screen.findByText(SAID.message, {}, PATIENT)).closest('.RaNotification-error')).not.toBeNull();
  });

  test('a warning comes before the idle limit, and staying renews the sign-in', async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await openSignedIn({ ...SESSION, timeLeft: { ...SESSION.timeLeft, idleMs: 100_000 } });
    act(() => void vi.advanceTimersByTime(10_000));
    answer('POST app/session', 200, SESSION);
    await submit('Stay signed in');
    await waitFor(() => expect(screen.queryByText('Your sign-in is about to end')).toBeNull(), PATIENT);
  });
});
