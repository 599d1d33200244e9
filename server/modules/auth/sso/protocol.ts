import type { Configuration } from 'openid-client';
import type { Runtime } from '../../../platform/context';
import { ApiError, messageOf } from '../../../platform/errors';
import { outboundFetch, OutboundError } from '../../../platform/outbound/client';
import type { SsoProviderRow } from '../../../schema/sign-on';

type Provider = Pick<SsoProviderRow, 'issuer' | 'clientId' | 'secret'>;

/** What the browser holds on to while it is at the provider. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export const callbackUrl = ({ config }: Runtime): string => `${config.publicUrl}/auth/sso`;
export const ssoFailed = (message: string): ApiError => new ApiError(400, 'sso-failed', message);

function refusal(error: unknown): never {
  const { cause, error: code } = error as { cause?: unknown; error?: unknown };
  const outbound = [error, cause].find((each) => each instanceof OutboundError);
  if (outbound) throw ssoFailed(outbound.message);
  if (code === 'access_denied')
    throw ssoFailed('Your provider did not let you in. Ask your administrator for access to this app.');
  if (code === 'invalid_client' || (error as { status?: number }).status === 401)
    throw ssoFailed('The provider does not accept the client ID or secret. Your administrator must correct them.');
  throw ssoFailed(
    `The provider’s answer could not be accepted: ${typeof code === 'string' ? code.slice(0, 100) : messageOf(error)}.`,
  );
}

function discoveryRefusal(error: unknown, issuer: string): never {
  const { code } = error as { code?: string };
  if (code !== 'OAUTH_RESPONSE_IS_NOT_CONFORM' && code !== 'OAUTH_RESPONSE_IS_NOT_JSON') refusal(error);
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  throw ssoFailed(
    `No OpenID Connect provider answers at ${address}. Check the issuer against the provider’s settings.`,
  );
}

export async function discover(runtime: Runtime, { issuer, clientId, secret }: Provider): Promise<Configuration> {
  const oidc = await import('openid-client');
  const clientSecret = runtime.secrets.decrypt(secret);
  const [basic, inBody] = [oidc.ClientSecretBasic(clientSecret), oidc.ClientSecretPost(clientSecret)];
  // Basic is what a client gets unless it was registered otherwise.
  const authenticate: typeof basic = (server, ...rest) =>
    (server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') === false ? inBody : basic)(
      server,
      ...rest,
    );
  // Plain http was let through only for a private address that the operator allows.
  const execute = [
    oidc.enableNonRepudiationChecks,
    ...(issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : []),
  ];
  const skewSeconds = Math.round((Date.parse(runtime.clock.now()) - Date.now()) / 1000);
  const found = await oidc
    .discovery(new URL(issuer), clientId, { [oidc.clockSkew]: skewSeconds }, authenticate, {
      execute,
      [oidc.customFetch]: (url, options) => outboundFetch(runtime.config, url, options as RequestInit),
    })
    .catch((error: unknown) => discoveryRefusal(error, issuer));
  // The library would take any tenant's token from such an issuer.
  if (new URL(found.serverMetadata().issuer).href !== new URL(issuer).href)
    throw ssoFailed('This issuer stands for many tenants. Give the one that has your own tenant’s ID in it.');
  return found;
}

export async function beginAuthorization(
  runtime: Runtime,
  provider: Provider,
): Promise<{ redirect: string; checks: Checks }> {
  const oidc = await import('openid-client');
  const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
  const url = oidc.buildAuthorizationUrl(await discover(runtime, provider), {
    redirect_uri: callbackUrl(runtime),
    scope: 'openid',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { redirect: url.href, checks };
}

/** Who the provider says this is. No address or other claim is read. */
export async function provenSubject(
  runtime: Runtime,
  provider: Provider,
  query: string,
  checks: Checks,
): Promise<string> {
  const oidc = await import('openid-client');
  const returned = new URL(callbackUrl(runtime));
  returned.search = query;
  const expected = { expectedState: checks.state, expectedNonce: checks.nonce, pkceCodeVerifier: checks.verifier };
  const tokens = await oidc
    .authorizationCodeGrant(await discover(runtime, provider), returned, expected)
    .catch(refusal);
  const subject = tokens.claims()?.sub;
  if (!subject || subject.length > 255) throw ssoFailed('The provider did not say who you are.');
  return subject;
}
