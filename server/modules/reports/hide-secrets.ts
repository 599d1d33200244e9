import { eq } from 'drizzle-orm';
import { hostOf } from '@contract/addresses';
import { secretsHeldFor } from '../../access/held-secrets';
import type { Context } from '../../platform/context';
import { assets } from '../../schema/assets';

const PORT_OR_IPV4 = /^(\d{1,5}|(\d+\.){3}\d+)$/;
/** A shorter secret counts only as a word of its own. */
const SHORTEST_WITHIN_WORDS = 8;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

function without(text: string, secret: string): string {
  return text.replaceAll(secret, (_found, start: number) => {
    const isWord = !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(start + secret.length));
    return isWord || secret.length >= SHORTEST_WITHIN_WORDS ? '[hidden]' : secret;
  });
}

/** Hides the secrets that the portal holds. Credentials also name where to use them, which a report must still say. */
export async function hiderFor(context: Context, customerId: string): Promise<(text: string) => string> {
  const owned = await context.db.select({ hosts: assets.hosts }).from(assets).where(eq(assets.customerId, customerId));
  const ownHosts = new Set(owned.flatMap(({ hosts }) => hosts));
  const secrets = (await secretsHeldFor(context, customerId))
    .filter((secret) => !ownHosts.has(hostOf(secret)) && !PORT_OR_IPV4.test(secret))
    .toSorted((a, b) => b.length - a.length);
  return (text) => secrets.reduce(without, text);
}
