import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { StartError } from './errors';

const urlOf = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `must be an address such as ${example}` });
const PORT_PROBLEM = 'must be a number from 0 to 65535';
const S3_EXAMPLE = 'https://s3.example.com/bucket';
const LongSecret = z.string().min(16, 'must be at least 16 characters long').optional();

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
  SCAN_RANGES: Ranges,
  BREACH_CHECK: z.enum(['on', 'off'], 'must be on or off').default('on'),
  GEOIP_FILE: z.string().refine(existsSync, 'must name a file that exists').optional(),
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

export interface Config {
  host: string;
  port: number;
  dataDir: string;
  /** The origin used in links. Without `PUBLIC_URL` it is the address that the portal listens on. */
  publicUrl: string;
  hasPublicUrl: boolean;
  databaseUrl?: string;
  smtpUrl?: string;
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
  /** The ranges that the portal itself may scan. With none, it runs no scans. */
  scanRanges: string[];
  /** False overrules the firm's setting. */
  breachCheck: boolean;
  geoIpFile?: string;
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

export function readConfig(flags: Flags, environment: NodeJS.ProcessEnv): Config {
  const given = Object.entries({ ...environment, '--port': flags.port }).filter(([, value]) => value);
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
    mailFrom: settings.MAIL_FROM,
    encryptionKey: settings.ENCRYPTION_KEY,
    trustedProxies: settings.TRUSTED_PROXIES,
    bucket: bucketOf(settings),
    clamavUrl: settings.CLAMAV_URL,
    metricsToken: settings.METRICS_TOKEN,
    backupPassphrase: settings.BACKUP_PASSPHRASE,
    outboundAllow: settings.OUTBOUND_ALLOW,
    scanRanges: demo ? [] : settings.SCAN_RANGES,
    breachCheck: settings.BREACH_CHECK === 'on',
    geoIpFile: settings.GEOIP_FILE,
    logLevel: settings.LOG_LEVEL,
    demo,
  };
}
