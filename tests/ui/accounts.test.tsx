import { cleanup, render, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { AdminContext } from 'react-admin';
import { afterEach, expect, test, vi } from 'vitest';
import { loadSession } from '../../src/authProvider/session';
import { Composer } from '../../src/chat/Composer';
import { ChatPanel } from '../../src/chat/panel/ChatPanel';
import { chatAtom, NO_CHAT } from '../../src/chat/state';
import { dropOwnDrafts, readDraft, writeDraft } from '../../src/state/drafts';
import { answer, open, SESSION, store, submit } from './portal';

afterEach(() => localStorage.clear());
const stored = () => JSON.stringify({ ...localStorage });

async function signInAs(id = 'u', draftKey = SESSION.draftKey) {
  answer('GET app/session', 200, { ...SESSION, user: { ...SESSION.user, id }, draftKey });
  await loadSession();
}

test('unsent text is readable only while its writer is signed in, and outlasts someone else’s sign-out', async () => {
  await signInAs();
  writeDraft('u:finding', 'SQL injection in Zoë’s form');
  expect(stored()).not.toContain('injection');
  await signInAs('other', 'cd'.repeat(32));
  expect(readDraft('u:finding')).toBeUndefined();
  writeDraft('u:finding', 'A late write from a closing page');
  dropOwnDrafts();
  await signInAs();
  expect(readDraft('u:finding')).toBe('SQL injection in Zoë’s form');
  dropOwnDrafts();
  expect(stored()).not.toContain('finding');
});

test('text that an earlier version kept in the clear is sealed when its writer signs in', async () => {
  localStorage.setItem('draft:u:finding', '"SQL injection"');
  await signInAs();
  expect(stored()).not.toContain('injection');
  expect(readDraft('u:finding')).toBe('SQL injection');
});

test('after a reload during a send, a message goes with the same key, or leaves the box if it arrived', async () => {
  await signInAs();
  const send = vi.fn<(text: string, key: string) => Promise<boolean>>(() => new Promise(() => undefined));
  function load(messages: any[] = []) {
    cleanup();
    render(<Composer draft="own" canSend {...{ send, messages }} />);
    return screen.getByLabelText<HTMLTextAreaElement>('Message');
  }
  await userEvent.type(load(), 'Hi{Enter}');
  await userEvent.type(load(), '{Enter}');
  const key = send.mock.calls[0]![1];
  expect(send.mock.calls).toEqual([
    ['Hi', expect.any(String)],
    ['Hi', key],
  ]);
  expect(load([{ key }]).value).toBe('');
});

test('End chat asks first', async () => {
  await signInAs();
  const end = vi.fn();
  store.set(chatAtom, { ...NO_CHAT, session: true, open: true });
  render(<ChatPanel chat={{ end } as any} subject={null} onClose={vi.fn()} />, { wrapper: AdminContext });
  await submit('End chat');
  expect(end).not.toHaveBeenCalled();
  await userEvent.click(within(screen.getByRole('dialog')).getByRole('button', { name: 'End chat' }));
  expect(end).toHaveBeenCalledOnce();
});

test.each(['lockdown', 'address', 'setup', 'sso'])('a used %s link shows no form', async (page) => {
  answer('POST auth/link', 400, { code: 'link-used', message: 'This link has already been used.' });
  open(`/auth/${page}?token=t`);
  await screen.findByText('This link has already been used.', {}, { timeout: 8000 });
  expect(screen.queryByRole('button')).toBeNull();
});
