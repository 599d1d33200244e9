import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { Runtime } from '../../platform/context';
import type { Connection, Secrets } from './kind';

export function secretsOfGrant(
  { clock }: Runtime,
  tokens: { access_token?: string; refresh_token?: string; expires_in?: number },
): Secrets {
  const { access_token: accessToken, refresh_token: refreshToken, expires_in: seconds } = tokens;
  const renewAt = seconds ? addMilliseconds(clock.now(), seconds * 1000 - 5 * MINUTE_MS) : undefined;
  return { accessToken, refreshToken, renewAt };
}

/** A refresh token works once, so its successor is stored before anything else is done. */
export async function freshAccessToken(connection: Connection): Promise<string | undefined> {
  const { runtime, kind, app, secrets } = connection;
  if (kind.consent && app && secrets.refreshToken && runtime.clock.now() >= (secrets.renewAt ?? '')) {
    const grant = { grant_type: 'refresh_token', refresh_token: secrets.refreshToken };
    await connection.saveSecrets(await kind.consent.grant(runtime, app, grant));
  }
  return connection.secrets.accessToken;
}
