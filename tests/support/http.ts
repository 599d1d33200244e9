import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { totp } from './totp';

/** Signs in to a portal that is listening, as a script would. A call that does not succeed throws. */
export async function signedInOverHttp(url: string, account: { email: string; password: string; totpSecret: string }) {
  const cookies = new Map<string, string>();
  async function send(path: string, body?: object) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(client.url + (path.startsWith('/api') ? path : `/api${path}`), {
      method: body ? 'POST' : 'GET',
      headers: {
        'x-requested-with': 'tests',
        cookie: client.cookie(),
        ...(isJson && { 'content-type': 'application/json' }),
      },
      body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    return response;
  }
  const client = {
    url,
    send,
    cookie: (): string => [...cookies.values()].join('; '),
    get: async (path: string): Promise<any> => (await send(path)).json(),
    post: async (path: string, body: object = {}): Promise<any> => (await send(path, body)).json(),
    download: async (path: string) => new Uint8Array(await (await send(path)).arrayBuffer()),
  };
  await client.post('/auth/login', { email: account.email, password: account.password });
  const verify = () => client.post('/auth/verify', { code: totp(account.totpSecret) });
  const typed = Date.now();
  // A code that ran out while a busy portal kept it waiting is rightly refused, and a person types the next.
  await verify().catch((refusal) => (Date.now() - typed > 30_000 ? verify() : Promise.reject(refusal)));
  return client;
}

export type HttpClient = Awaited<ReturnType<typeof signedInOverHttp>>;

/** The demo's accounts on a portal that is listening. Each signs in once, since a code works once. */
export function demoClients(url: string, dataDir: string) {
  const accounts = JSON.parse(readFileSync(join(dataDir, 'demo-accounts.json'), 'utf8'));
  const clients: Record<string, Promise<HttpClient>> = {};
  return (key: string) =>
    (clients[key] ??= signedInOverHttp(
      url,
      accounts.find((account: { key: string }) => account.key === key),
    ));
}
