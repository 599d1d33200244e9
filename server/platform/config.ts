import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { StartError } from './errors';
import { addressProblem } from './outbound/addresses';

const urlOf = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `must be an address such as ${example}` });
const PORT_PROBLEM = 'must be a number from 0 to 65535';
const S3_EXAMPLE = 'https://s3.example.com/bucket';
export const LEAST_SECRET_CHARACTERS = 16;
const LongSecret = z
  .string()
  .min(LEAST_SECRET_CHARACTERS, `must be at least ${LEAST_SECRET_CHARACTERS} characters long`)
  .optional();

const Ranges = z
  .string()
  .transform((text) => text.split(',').map((range) => range.trim()))
  .refine((ranges) => ranges.every((range) => ipaddr.isValidCIDR(range)), 'must be ranges such as 10.0.0.0/8,fd00::/8')
  .default([]);

const Environment = z.object({
  '--port': z.coerce
    .number(PORT_PROBLEM)
    .int(PORT_PROBLEM)
    .min(0, PORT_PROBLEM)
    .max(65_535, PORT_PROBLEM)
    .default(3000),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be an address such as postgres://user:password@host/database')
    .optional(),
  SMTP_URL: urlOf(/^smtps?$/, 'smtps://user:password@mail.example.com').optional(),
  SMTP_OAUTH_URL: urlOf(/^https?$/, 'https://oauth2.googleapis.com/token').optional(),
  SMTP_OAUTH_CLIENT_ID: z.string().optional(),
  SMTP_OAUTH_CLIENT_SECRET: z.string().optional(),
  SMTP_OAUTH_REFRESH_TOKEN: z.string().optional(),
  MAIL_FROM: z.email('must be an email address').optional(),
  PUBLIC_URL: urlOf(/^https?$/, 'https://portal.example.com').optional(),
  ENCRYPTION_KEY: z
    .string()
    .regex(/^[A-Za-z0-9+/]{43}=$/, 'must be 32 bytes in base64, as `openssl rand -base64 32` prints them')
    .optional(),
  TRUSTED_PROXIES: z
    .string()
    .refine(
      (text) => text.split(',').every((each) => isIP(each.trim()) > 0 || ipaddr.isValidCIDR(each.trim())),
      'must be addresses or ranges such as 127.0.0.1,10.0.0.0/8',
    )
    .optional(),
  S3_URL: urlOf(/^https?$/, S3_EXAMPLE)
    .regex(/^\w+:\/\/[^/]+\/[\w.-]+\/?$/, `must end in the bucket's name, as ${S3_EXAMPLE} does`)
    .optional(),
  S3_REGION: z.string().default('us-east-1'),
  S3_ACCESS_KEY: z.string().optional(),
  S3_SECRET_KEY: z.string().optional(),
  CLAMAV_URL: urlOf(/^(tcp|unix)$/, 'tcp://127.0.0.1:3310 or unix:///run/clamav/clamd.ctl').optional(),
  METRICS_TOKEN: LongSecret,
  BACKUP_PASSPHRASE: LongSecret,
  OUTBOUND_ALLOW: Ranges,
  HTTPS_PROXY: z
    .string()
    .transform((address) => (address.includes('://') ? address : `http://${address}`))
    .pipe(urlOf(/^https?$/, 'http://proxy.example.com:3128'))
    .optional(),
  NO_PROXY: z.string().default(''),
  PROXY_RESOLVES: z.enum(['on', 'off'], 'must be on or off').default('off'),
  DNS_SERVERS: z
    .string()
    .regex(/^[\da-f.:[\], ]+$/i, 'must be addresses such as 9.9.9.9,127.0.0.1:5353')
    .optional(),
  PARTNER_SENDERS: z.enum(['on', 'off'], 'must be on or off').default('on'),
  SCAN_RANGES: Ranges,
  BREACH_CHECK: z.enum(['on', 'off'], 'must be on or off').default('on'),
  GEOIP_FILE: z.string().refine(existsSync, 'must name a file that exists').optional(),
  DICTIONARIES_DIR: z.string().refine(existsSync, 'must name a folder that exists').optional(),
  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('warn'),
});

export interface Bucket {
  endpoint: string;
  name: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

export interface MailOauth {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  /** Google's way. Without one, the app signs in as itself, which is Microsoft's. */
  refreshToken?: string;
}

export interface Proxy {
  url: string;
  /** Hosts, domains and ranges that are reached without it. */
  exceptions: string[];
  /** It is given names, and must itself refuse those that lead to private addresses. */
  resolves: boolean;
}

export interface Config {
  host: string;
  port: number;
  dataDir: string;
  /** The origin used in links. Without `PUBLIC_URL` it is the address that the portal listens on. */
  publicUrl: string;
  hasPublicUrl: boolean;
  databaseUrl?: string;
  smtpUrl?: string;
  mailOauth?: MailOauth;
  mailFrom?: string;
  encryptionKey?: string;
  trustedProxies?: string;
  /** Without one, files are kept in the data folder. */
  bucket?: Bucket;
  clamavUrl?: string;
  metricsToken?: string;
  backupPassphrase?: string;
  /** The private ranges that outbound calls may reach. */
  outboundAllow: string[];
  proxy?: Proxy;
  /** Who is asked for a partner's proof, in place of this machine's resolver. */
  dnsServers?: string[];
  /** Whether a partner's mail is sent from its own host. */
  partnerSenders: boolean;
  /** The ranges that the portal itself may scan. With none, it runs no scans. */
  scanRanges: string[];
  /** False overrules the firm's setting. */
  breachCheck: boolean;
  geoIpFile?: string;
  dictionariesDir: string;
  logLevel: string;
  demo: boolean;
}

export interface Flags {
  host?: string;
  port?: string;
  data: string;
  demo?: boolean;
}

export function localUrl(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

function bucketOf(settings: z.infer<typeof Environment>): Bucket | undefined {
  if (!settings.S3_URL) return undefined;
  const { S3_ACCESS_KEY: accessKeyId, S3_SECRET_KEY: secretAccessKey, S3_REGION: region } = settings;
  if (!accessKeyId || !secretAccessKey) throw new StartError('S3_URL needs S3_ACCESS_KEY and S3_SECRET_KEY.');
  const { origin, pathname } = new URL(settings.S3_URL);
  return {
    endpoint: origin,
    name: pathname.replaceAll('/', ''),
    region,
    credentials: { accessKeyId, secretAccessKey },
  };
}

function mailOauthOf(settings: z.infer<typeof Environment>): MailOauth | undefined {
  const { SMTP_OAUTH_URL: tokenUrl, SMTP_OAUTH_CLIENT_ID: clientId, SMTP_OAUTH_CLIENT_SECRET: clientSecret } = settings;
  if (!tokenUrl && !clientId && !clientSecret) return undefined;
  if (!tokenUrl || !clientId || !clientSecret)
    throw new StartError('Give all of SMTP_OAUTH_URL, SMTP_OAUTH_CLIENT_ID and SMTP_OAUTH_CLIENT_SECRET, or none.');
  const problem = addressProblem(tokenUrl, settings.OUTBOUND_ALLOW);
  if (problem) throw new StartError(`SMTP_OAUTH_URL: ${problem}`);
  if (!settings.SMTP_URL || !new URL(settings.SMTP_URL).username)
    throw new StartError('With OAuth, SMTP_URL names the mailbox: smtp://portal%40example.com@smtp.office365.com:587.');
  return { tokenUrl, clientId, clientSecret, refreshToken: settings.SMTP_OAUTH_REFRESH_TOKEN };
}

function proxyOf({ HTTPS_PROXY: url, NO_PROXY, PROXY_RESOLVES }: z.infer<typeof Environment>): Proxy | undefined {
  const exceptions = NO_PROXY.toLowerCase().match(/[^\s,]+/g) ?? [];
  return url ? { url, exceptions, resolves: PROXY_RESOLVES === 'on' } : undefined;
}

export function readConfig(flags: Flags, environment: NodeJS.ProcessEnv): Config {
  const inLowerCase = { HTTPS_PROXY: environment.https_proxy, NO_PROXY: environment.no_proxy };
  const given = Object.entries({ ...inLowerCase, ...environment, '--port': flags.port }).filter(([, value]) => value);
  const { data: settings, error } = Environment.safeParse(Object.fromEntries(given));
  if (error) throw new StartError(error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join(' '));
  const host = flags.host ?? '127.0.0.1';
  const demo = flags.demo ?? false;
  return {
    host,
    port: settings['--port'],
    dataDir: resolve(flags.data),
    publicUrl: settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).origin : localUrl(host, settings['--port']),
    hasPublicUrl: settings.PUBLIC_URL !== undefined,
    databaseUrl: settings.DATABASE_URL,
    smtpUrl: settings.SMTP_URL,
    mailOauth: mailOauthOf(settings),
    mailFrom: settings.MAIL_FROM,
    encryptionKey: settings.ENCRYPTION_KEY,
    trustedProxies: settings.TRUSTED_PROXIES,
    bucket: bucketOf(settings),
    clamavUrl: settings.CLAMAV_URL,
    metricsToken: settings.METRICS_TOKEN,
    backupPassphrase: settings.BACKUP_PASSPHRASE,
    outboundAllow: settings.OUTBOUND_ALLOW,
    proxy: proxyOf(settings),
    dnsServers: settings.DNS_SERVERS?.match(/[^\s,]+/g) ?? undefined,
    partnerSenders: settings.PARTNER_SENDERS === 'on',
    scanRanges: demo ? [] : settings.SCAN_RANGES,
    breachCheck: settings.BREACH_CHECK === 'on',
    geoIpFile: settings.GEOIP_FILE,
    dictionariesDir: settings.DICTIONARIES_DIR ?? resolve(flags.data, 'dictionaries'),
    logLevel: settings.LOG_LEVEL,
    demo,
  };
}
