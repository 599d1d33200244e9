import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { expect, inDialog, test } from './fixtures';

async function say(place: Locator, text: string) {
  await place.getByRole('textbox', { name: 'Message' }).fill(text);
  await expect(place.getByRole('button', { name: 'Send' })).toBeEnabled();
  await place.getByRole('textbox', { name: 'Message' }).press('Enter');
  await expect(place.getByRole('log')).toContainText(text);
}

test('a customer and an engineer chat through an edit, a reload and a server restart, and each ends a chat', async ({
  as,
  demo,
}) => {
  const customer = await as('customer-member', '/app/projects');
  const engineer = await as('engineer', '/app/chat');
  const panel = customer.getByRole('region', { name: 'Chat', exact: true });
  const conversation = engineer.getByRole('region', { name: 'Chat with Dev Malhotra' });
  const lines = (place: Locator) => place.getByRole('log').locator('p');

  await customer.getByRole('link', { name: 'Online banking' }).click();
  await customer.getByRole('button', { name: 'Chat with an Engineer' }).click();
  await say(panel, 'Is <img src=x onerror=alert(1)> fixed?');
  await expect(panel).toContainText('Nobody has joined yet');
  await panel.getByRole('textbox').fill('Typed while waiting');
  await expect(panel.getByRole('button', { name: 'Send' })).toBeDisabled();

  await expect(engineer).toHaveTitle(/^\(1\)/);
  await engineer.getByRole('button', { name: 'Accept' }).click();
  await expect(engineer.getByRole('region', { name: 'Open findings' })).toContainText('Stored cross-site scripting');
  await panel.getByRole('button', { name: 'Send' }).click();
  await expect(conversation).toContainText('Typed while waiting');

  await panel.getByRole('textbox').press('Escape');
  await say(conversation, 'Not yte');
  await say(conversation, 'Wrong window');
  await customer.getByRole('button', { name: 'Chat, 2 unread' }).click();
  await engineer.getByRole('button', { name: 'Actions for “Not yte”' }).click();
  await inDialog(engineer, 'Edit', 'Save', (dialog) => dialog.getByRole('textbox').fill('Not yet'));
  await engineer.getByRole('button', { name: 'Actions for “Wrong window”' }).click();
  await inDialog(engineer, 'Delete');
  const sofar = ['Is <img src=x onerror=alert(1)> fixed?', 'Typed while waiting', 'Not yet (edited)'];
  await expect(lines(panel)).toHaveText(sofar);
  await engineer.getByRole('button', { name: 'Actions for “Typed while waiting”' }).click();
  await inDialog(engineer, 'Make an action item');
  await expect(engineer.getByText('Action item added.')).toBeVisible();

  await customer.setViewportSize({ width: 360, height: 740 });
  await customer.reload();
  await expect(lines(panel)).toHaveText(sofar);
  expect((await new AxeBuilder({ page: customer }).include('[aria-label=Chat]').analyze()).violations).toEqual([]);

  await demo.restart(() => expect(panel).toContainText('Reconnecting'));
  await say(conversation, 'Back again');
  await say(panel, 'So am I');
  for (const place of [panel, conversation]) await expect(lines(place)).toHaveText([...sofar, 'Back again', 'So am I']);

  await inDialog(engineer, 'End chat');
  await expect(panel).toContainText('The chat has ended');
  await engineer.getByRole('button', { name: 'Put away' }).click();

  await panel.getByRole('button', { name: 'Hide the chat' }).click();
  await customer.getByRole('button', { name: 'Chat with an Engineer' }).click();
  await say(panel, 'One more thing');
  await engineer.getByRole('button', { name: 'Accept' }).click();
  await expect(panel).toContainText('With Elena Varga');
  await inDialog(panel.page(), 'End chat');
  await expect(conversation).toContainText('This chat has ended.');

  await customer.goto('/app/chats');
  await customer.getByRole('searchbox').fill('back again');
  await expect(customer.locator('tbody tr')).toHaveText([/onerror/]);
});
