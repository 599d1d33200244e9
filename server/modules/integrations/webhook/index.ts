import { createHmac } from 'node:crypto';
import { DAY_MS } from '@contract/constants';
import { localized, t } from '@contract/i18n';
import { callService, ServiceProblem } from '../calls';
import type { Connection, Kind, Message } from '../kind';

const signature = (secret: string, content: string): string =>
  `v1,${createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
    .update(content)
    .digest('base64')}`;

async function send(
  { runtime, secrets, settings }: Connection,
  { id, event, happenedAt, notice }: Message,
): Promise<void> {
  const now = runtime.clock.now();
  const body = JSON.stringify({ type: event, timestamp: happenedAt, data: notice ?? {} });
  const timestamp = String(Math.floor(Date.parse(now) / 1000));
  const keys = [secrets.signing, now < (secrets.formerUntil ?? '') && secrets.formerSigning];
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': keys.flatMap((key) => (key ? signature(key, `${id}.${timestamp}.${body}`) : [])).join(' '),
  };
  const { ok, status } = await callService(runtime, t('The endpoint'), String(settings.url), { body, headers });
  if (ok) return;
  if (status === 410)
    throw new ServiceProblem(
      'closed',
      t('The endpoint answered 410 Gone. Give another address, and switch it on again.'),
    );
  const advice =
    status < 400
      ? t('Redirects are not followed: give the final address.')
      : t('Check its address and its signing secret.');
  throw new ServiceProblem('setup', t('The endpoint answered {status}. {advice}', { status, advice }));
}

export const webhook: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000005',
  key: 'webhook',
  name: t('Webhook'),
  summary: t('Signed JSON for your own systems, as Standard Webhooks specifies.'),
  steps: [
    t('Give the address of an endpoint that answers a POST with 2xx within 15 seconds.'),
    t('Copy the signing secret, which is shown once, and verify each request with a Standard Webhooks library.'),
    t('Send a test. An event can arrive twice, with the same webhook-id.'),
  ],
  fields: [{ name: 'url', label: t('Endpoint address'), isRequired: true, isAddress: true }],
  gapMs: 0,
  switchOffAfterMs: 3 * DAY_MS,
  signs: true,
  send,
  test: (connection, message) => send(connection, message).then(() => t('The endpoint took the test event.')),
}));
