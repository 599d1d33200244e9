import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

const GOOGLE_CLIENT = { client_id: '12-ab.apps.example', client_secret: 'GOCSPX-a_b' };

/**
 * The oidc-provider package on loopback. Whoever comes is signed in as `account`, or with null refused. As Google it
 * decodes no credentials, wants `email` and gives `hd`. As Entra it gives each client its own subjects, and `oid` with `profile`.
 */
export async function identityProvider(callbackUrl: string, like?: 'google' | 'entra') {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [
      GOOGLE_CLIENT,
      ...['portal', 'second'].map((client_id) => ({ client_id, client_secret: 'provider-secret' })),
    ].map((client) => ({ ...client, redirect_uris: [callbackUrl] })),
    claims: { openid: ['sub', 'tid'], email: ['hd'], profile: ['oid'] },
    conformIdTokenClaims: false,
    subjectTypes: [like === 'entra' ? 'pairwise' : 'public'],
    pairwiseIdentifier: (_context: unknown, account: string, client: any) => `${account}-at-${client.clientId}`,
    jwks: { keys: [key] },
    cookies: { keys: ['cookie-key'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 3600, Interaction: 600, Session: 600 },
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, tid: 'tenant', oid: sub, hd: /@(?!gmail)(.+)/.exec(sub)?.[1] }),
    }),
  });
  const idp = {
    account: null as string | null,
    settings:
      like === 'google'
        ? { issuer, clientId: GOOGLE_CLIENT.client_id, clientSecret: GOOGLE_CLIENT.client_secret }
        : { issuer, clientId: 'portal', clientSecret: 'provider-secret' },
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
    const [{ pathname, searchParams }, basic] = [
      new URL(request.url!, issuer),
      request.headers.authorization?.slice(6),
    ];
    if (like === 'google' && basic && atob(basic) !== Object.values(GOOGLE_CLIENT).join(':'))
      return response.writeHead(401, { 'content-type': 'application/json' }).end('{"error":"invalid_client"}');
    if (like === 'google' && pathname === '/auth' && searchParams.get('scope') === 'openid')
      return response.writeHead(400).end('invalid_scope');
    if (!request.url!.startsWith('/interaction/')) return serve(request, response);
    if (!idp.account) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: idp.account, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    return provider.interactionFinished(request, response, {
      login: { accountId: idp.account },
      consent: { grantId: await grant.save() },
    });
  });
  return idp;
}
