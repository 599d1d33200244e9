import { standIn } from './stand-in';

/** A Slack incoming webhook: one message a second, 50 blocks, and 1 to 3,000 characters in a text. */
export async function slackStandIn(now = Date.now) {
  const messages: any[] = [];
  let lastAt = 0;
  const server = await standIn(({ line, body }) => {
    if (line !== 'POST /services/T0/B0/hook-secret') return [404, 'no_service'];
    if (now() < lastAt + 1000) return [429, 'rate_limited', { 'retry-after': '1' }];
    const texts = body.blocks.flatMap((block: any) => block.elements ?? block.text);
    if (body.blocks.length > 50 || texts.some(({ text }: any) => text.length < 1 || text.length > 3000))
      return [400, 'invalid_blocks'];
    lastAt = now();
    messages.push(body);
    return [200, 'ok'];
  });
  return { ...server, messages, settings: { url: `${server.url}/services/T0/B0/hook-secret` } };
}

/** A Teams workflow: one adaptive card under 28 KB, answered with an empty 202. */
export async function teamsStandIn() {
  const cards: any[] = [];
  const server = await standIn(({ url, raw, body }) => {
    if (url.searchParams.get('sig') !== 'flow-secret') return [401, { error: { code: 'AuthorizationFailed' } }];
    if (Buffer.byteLength(raw) > 28_000) return [413];
    const [{ contentType, content }] = body.attachments;
    if (
      body.type !== 'message' ||
      contentType !== 'application/vnd.microsoft.card.adaptive' ||
      content.type !== 'AdaptiveCard'
    )
      return [400];
    cards.push(content);
    return [202];
  });
  return {
    ...server,
    cards,
    settings: { url: `${server.url}/workflows/1/triggers/manual/paths/invoke?sig=flow-secret` },
  };
}
