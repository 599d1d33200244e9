import { generateKeyPairSync, randomUUID, type JsonWebKey } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { signingKeys } from '../../schema/integrations';
import { companyOfUser, people, users } from '../../schema/users';

const ALGORITHM = 'ES256';
const JWT_SECONDS = 60;

/** Made when it is first needed. */
async function signingKey({ db, now, runtime }: Context): Promise<JsonWebKey & { kid: string }> {
  if (!(await db.$count(signingKeys))) {
    const jwk = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' });
    await db
      .insert(signingKeys)
      .values({ createdAt: now, secret: runtime.secrets.encrypt(JSON.stringify(jwk)) })
      .onConflictDoNothing();
  }
  const { id, secret } = theRow(await db.select().from(signingKeys));
  return { ...(JSON.parse(runtime.secrets.decrypt(secret)) as JsonWebKey), kid: id };
}

export async function publicKeys(context: Context): Promise<Record<string, string | undefined>[]> {
  const { kty, crv, x, y, kid } = await signingKey(context);
  return [{ kty, crv, x, y, kid, alg: ALGORITHM, use: 'sig' }];
}

export async function partnerPortalAddress({ db }: Context): Promise<URL> {
  const { partnerPortalUrl } = (await loadFirm(db)).settings;
  if (!partnerPortalUrl)
    throw conflict(t('No partner portal is set up. The firm’s admin can give its address in the admin settings.'));
  return new URL(partnerPortalUrl);
}

/** The partner portal's address, with a JWT that says who is coming. */
export async function partnerPortalEntry(context: Context): Promise<string> {
  const { db, actor, now, runtime } = context;
  const url = await partnerPortalAddress(context);
  const { email, company } = theRow(
    await db
      .select({ email: people.email, company: companyOfUser })
      .from(users)
      .innerJoin(people, eq(people.id, users.personId))
      .where(eq(users.id, actor.userId)),
  );
  const { SignJWT } = await import('jose');
  const key = await signingKey(context);
  const iat = Math.floor(Date.parse(now) / 1000);
  const registered = {
    iss: runtime.config.publicUrl,
    aud: url.origin,
    sub: actor.userId,
    jti: randomUUID(),
    iat,
    exp: iat + JWT_SECONDS,
  };
  const claims = {
    ...registered,
    name: actor.name,
    email,
    company,
    accountType: actor.accountType,
    roles: actor.roles,
  };
  url.searchParams.set(
    'token',
    await new SignJWT(claims).setProtectedHeader({ alg: ALGORITHM, typ: 'JWT', kid: key.kid }).sign(key),
  );
  return url.href;
}
