import { localized, t } from '@contract/i18n';
import { callService, ServiceProblem, shorten } from '../calls';
import type { Connection, Kind, Message } from '../kind';

// Unlike a TextBlock, this reads no Markdown.
const literal = (text: string, style: object = {}): object => ({
  type: 'RichTextBlock',
  inlines: [{ type: 'TextRun', text: shorten(text, 1000), ...style }],
});

async function send({ runtime, secrets }: Connection, { headline, subject, details, url }: Message): Promise<void> {
  const content = {
    type: 'AdaptiveCard',
    version: '1.4',
    body: [literal(headline, { weight: 'Bolder' }), literal(subject), literal(details, { isSubtle: true })],
    actions: [{ type: 'Action.OpenUrl', title: t('Open in the portal'), url }],
  };
  const body = { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
  const { ok, status } = await callService(runtime, 'Teams', secrets.url ?? '', { body });
  if (ok) return;
  if (status === 413)
    throw new ServiceProblem('refused', t('Teams found this message too large. Tell the portal’s operator.'));
  throw new ServiceProblem(
    'setup',
    status === 401 || status === 403
      ? t('Teams refused the address ({status}). Copy all of it again, and let “Anyone” trigger the workflow.', {
          status,
        })
      : t(
          'Teams did not run the workflow ({status}). Check that it is on and that its owner is still there, or make a new one.',
          { status },
        ),
  );
}

export const teams: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000004',
  key: 'teams',
  name: 'Microsoft Teams',
  summary: t('Short cards in a channel, each with a link back.'),
  steps: [
    t('In Teams, open the channel’s Workflows and choose the template that posts when a webhook request is received.'),
    t('Let “Anyone” trigger it. Add a second owner, since a workflow can stop when its owner leaves.'),
    t('Paste its address here, choose the events, and send a test message.'),
  ],
  fields: [
    {
      name: 'url',
      label: t('Workflow address'),
      isRequired: true,
      isSecret: true,
      isAddress: true,
      check: (url) =>
        /(^|\.)(webhook|outlook)\.office\.com$/.test(new URL(url).hostname) &&
        t('This is an Office 365 connector, which Microsoft has retired. Make a Workflows webhook instead.'),
    },
  ],
  gapMs: 1000,
  send,
  test: (connection, message) =>
    send(connection, message).then(() =>
      t('Teams accepted the test message. Now look in the channel to see that it came.'),
    ),
}));
