import { eq, isNotNull } from 'drizzle-orm';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { integrations } from '../schema/integrations';
import { credentials } from '../schema/preparation';
import { retests } from '../schema/remediation';
import { ssoProviders } from '../schema/sign-on';

// This reads past the caller's scope. Use what it gives only to hide it.

const SHORTEST_PART = 4;

/** Credentials are free text, such as "user: ada, password: …". Plain words in them are left. */
function secretsIn(credential: string): string[] {
  const words = credential.split(/\s+/).flatMap((word) => [word.replace(/[,;.]$/, ''), ...word.split(/[:=/]/)]);
  const telling = words.filter((word) => !/^[A-Z]?[a-z]+:?$/.test(word));
  const lines = credential
    .split('\n')
    .flatMap((line) => [line, /(?:pass\w{0,30}|pwd?) ?[:=] ?(.+)/i.exec(line)?.[1] ?? '']);
  return [...lines, ...telling];
}

/** What a customer has handed over for tests and retests, and the keys to its trackers and its single sign-on. */
export async function secretsHeldFor({ db, runtime }: Context, customerId: string): Promise<string[]> {
  async function heldIn(
    table: typeof credentials | typeof retests | typeof integrations | typeof ssoProviders,
  ): Promise<string[]> {
    const rows = await db
      .select({ secret: table.secret })
      .from(table)
      .where(allOf(eq(table.customerId, customerId), isNotNull(table.secret)));
    return rows.flatMap(({ secret }) => (secret ? runtime.secrets.decrypt(secret) : []));
  }
  return [
    ...[...(await heldIn(credentials)), ...(await heldIn(retests))].flatMap(secretsIn),
    ...(await heldIn(integrations)).flatMap((json) => Object.values(JSON.parse(json) as Record<string, string>)),
    ...(await heldIn(ssoProviders)),
  ]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_PART);
}
