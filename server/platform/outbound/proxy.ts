import { isIPv6, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Client } from 'undici';
import type { Proxy } from '../config';

function isExcepted(exception: string, host: string, port: string): boolean {
  if (ipaddr.isValidCIDR(exception)) {
    const [network, bits] = ipaddr.parseCIDR(exception);
    return (
      ipaddr.isValid(host) && ipaddr.parse(host).kind() === network.kind() && ipaddr.parse(host).match(network, bits)
    );
  }
  const name = exception.replace(/^\*?\./, '');
  return name === '*' || [host, `${host}:${port}`].some((each) => each === name || each.endsWith(`.${name}`));
}

/** The proxy to reach this https host through, as `NO_PROXY` leaves it. */
export const proxyFor = (proxy: Proxy | undefined, host: string, port: string): Proxy | undefined =>
  proxy?.exceptions.some((exception) => isExcepted(exception, host, port || '443')) ? undefined : proxy;

export async function openTunnel({ url }: Proxy, host: string, port: string): Promise<Socket> {
  const { origin, username, password } = new URL(url);
  const path = `${isIPv6(host) ? `[${host}]` : host}:${port || '443'}`;
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers = { host: path, ...(username && { 'proxy-authorization': `Basic ${credentials}` }) };
  const client = new Client(origin, { headersTimeout: 10_000 });
  const { statusCode, socket } = await client
    .connect({ path, headers })
    .catch((cause: unknown) => Promise.reject(new Error('the proxy in HTTPS_PROXY does not answer', { cause })))
    .finally(() => client.close());
  if (statusCode === 200) return socket as Socket;
  socket.on('error', () => undefined).destroy();
  throw new Error(`the proxy in HTTPS_PROXY refused it (${statusCode})`);
}
