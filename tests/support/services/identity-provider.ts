import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

/** The oidc-provider package on loopback. Whoever comes is signed in as `account`, or with null refused. */
export async function identityProvider(callbackUrl: string) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'portal', client_secret: 'provider-secret', redirect_uris: [callbackUrl] }],
    jwks: { keys: [key] },
    cookies: { keys: ['cookie-key'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 3600, Interaction: 600, Session: 600 },
    findAccount: (_context: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub }) }),
  });
  const idp = {
    account: null as string | null,
    settings: { issuer, clientId: 'portal', clientSecret: 'provider-secret' },
    close: () => void server.close().closeAllConnections(),
    /** Goes through the provider as a browser would, and returns the query that it sends back. */
    async visit(address: string, account: string | null) {
      idp.account = account;
      const cookies = new Map<string, string>();
      let url = new URL(address);
      while (url.origin === issuer) {
        const reply = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } });
        for (const cookie of reply.headers.getSetCookie()) cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
        if (!reply.headers.has('location'))
          throw new Error(`The provider answered ${reply.status}: ${await reply.text()}`);
        url = new URL(reply.headers.get('location')!, url);
      }
      return url.search;
    },
  };
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return serve(request, response);
    if (!idp.account) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: idp.account, clientId: 'portal' });
    grant.addOIDCScope('openid');
    return provider.interactionFinished(request, response, {
      login: { accountId: idp.account },
      consent: { grantId: await grant.save() },
    });
  });
  return idp;
}
