import ipaddr from 'ipaddr.js';
import { createTransport, type Transporter } from 'nodemailer';
import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import type { Config, MailOauth } from '../config';
import { outboundFetch } from '../outbound/client';

const MICROSOFT_SCOPE = 'https://outlook.office365.com/.default';
const Grant = z.object({ access_token: z.string(), expires_in: z.coerce.number(), error: z.string() }).partial();

function isLoopback(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}

/** Credentials leave this machine only under TLS, whatever the server offers or the address's query says. */
export function withTlsForCredentials(address: string): string {
  const url = new URL(address);
  if (!url.username || isLoopback(url.hostname)) return address;
  for (const name of ['ignoreTLS', 'opportunisticTLS']) url.searchParams.delete(name);
  url.searchParams.set('requireTLS', 'true');
  return url.href;
}

async function askForToken(config: Config, oauth: MailOauth): Promise<{ accessToken: string; renewAt: number }> {
  const { tokenUrl, clientId, clientSecret, refreshToken } = oauth;
  const grant: Record<string, string> = refreshToken
    ? { grant_type: 'refresh_token', refresh_token: refreshToken }
    : { grant_type: 'client_credentials', scope: MICROSOFT_SCOPE };
  const reply = await outboundFetch(config, tokenUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams({ ...grant, client_id: clientId, client_secret: clientSecret }).toString(),
  });
  const { access_token, expires_in = 0, error } = Grant.catch({}).parse(await reply.json().catch(() => ({})));
  if (!access_token) throw new Error(`SMTP_OAUTH_URL gave no token (${error ?? reply.status}).`);
  return { accessToken: access_token, renewAt: Date.now() + expires_in * 1000 - 5 * MINUTE_MS };
}

/** Returns the function that gives a transport, with a fresh token where OAuth is set. */
export function openSmtp(config: Config, address: string): () => Promise<Transporter> {
  const options = { url: withTlsForCredentials(address), connectionTimeout: 15_000, socketTimeout: 60_000 };
  const { mailOauth } = config;
  let token = { accessToken: '', renewAt: 0 };
  return async () => {
    if (!mailOauth) return createTransport(options);
    if (Date.now() >= token.renewAt) token = await askForToken(config, mailOauth);
    const user = decodeURIComponent(new URL(address).username);
    return createTransport({ ...options, auth: { type: 'OAuth2', user, accessToken: token.accessToken } });
  };
}
