import { createHash } from 'node:crypto';
import { BREACH_PREFIX_CHARACTERS } from '@contract/constants';
import { MEGABYTE } from '@contract/limits';
import type { Config } from '../../platform/config';
import { outboundFetch } from '../../platform/outbound/client';

const LOOKUP_LIMITS = { timeoutMs: 2000, maxBytes: MEGABYTE };

/** How often a range service has seen this password in breaches, or null if the lookup fails. */
export async function breachCount(config: Config, rangeUrl: string, password: string): Promise<number | null> {
  const digest = createHash('sha1').update(password).digest('hex').toUpperCase();
  const url = `${rangeUrl.replace(/\/$/, '')}/${digest.slice(0, BREACH_PREFIX_CHARACTERS)}`;
  try {
    // Padding keeps the reply's length from telling which range was asked for.
    const reply = await outboundFetch(config, url, { headers: { 'add-padding': 'true' } }, LOOKUP_LIMITS);
    const text = await reply.text();
    const lines = text.split(/\r?\n/).filter(Boolean);
    if (reply.status !== 200 || !lines.every((line) => /^[0-9a-f]{35}:\d+$/i.test(line))) return null;
    const match = lines.find((line) => line.toUpperCase().startsWith(digest.slice(BREACH_PREFIX_CHARACTERS)));
    return Number(match?.split(':')[1] ?? 0);
  } catch {
    return null;
  }
}
