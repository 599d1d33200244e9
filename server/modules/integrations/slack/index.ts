import { localized, t } from '@contract/i18n';
import { callService, ServiceProblem, shorten } from '../calls';
import type { Connection, Kind, Message } from '../kind';

const TEXT_LIMIT = 3000;
// Entities count towards the limit, and the longest has five characters.
const literal = (text: string): object => ({
  type: 'plain_text',
  text: shorten(text, TEXT_LIMIT / 5)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;'),
  emoji: false,
});

async function send({ runtime, secrets }: Connection, { headline, subject, details, url }: Message): Promise<void> {
  // Only the portal's own words go where Slack reads markup.
  const body = {
    text: headline,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: { type: 'mrkdwn', verbatim: true, text: `*<${url}|${headline}>*` } },
      { type: 'section', text: literal(subject) },
      { type: 'context', elements: [literal(details)] },
    ],
  };
  const { ok, status, text } = await callService(runtime, 'Slack', secrets.url ?? '', { body });
  if (ok && text.trim() === 'ok') return;
  const word = /^\w{1,60}$/.test(text) ? text : String(status);
  if (word === 'invalid_payload' || word === 'invalid_blocks')
    throw new ServiceProblem(
      'refused',
      t("Slack refused this message ({word}). Tell the portal's operator.", { word }),
    );
  const advice = {
    channel_is_archived: t(
      'The Slack channel is archived. Restore it, or paste the address of another channel’s webhook.',
    ),
    action_prohibited: t('A Slack admin has restricted posting to this channel. Ask them, or choose another channel.'),
  }[word];
  const usual = t(
    'Slack does not know this webhook ({word}). It may have been revoked: make a new one and paste its address.',
    { word },
  );
  throw new ServiceProblem('setup', typeof advice === 'string' ? advice : usual);
}

export const slack: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000003',
  key: 'slack',
  name: 'Slack',
  summary: t('Short messages in a channel, each with a link back.'),
  steps: [
    t('In Slack, create an app for your workspace and switch on Incoming Webhooks.'),
    t('Add a webhook for a channel. Findings’ titles will show there, so choose a private one.'),
    t('Paste its address here, choose the events, and send a test message.'),
  ],
  fields: [{ name: 'url', label: t('Webhook address'), isRequired: true, isSecret: true, isAddress: true }],
  gapMs: 1000,
  send,
  test: (connection, message) => send(connection, message).then(() => t('Slack took the test message.')),
}));
