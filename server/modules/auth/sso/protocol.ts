import type { Configuration } from 'openid-client';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Runtime } from '../../../platform/context';
import { ApiError, messageOf } from '../../../platform/errors';
import { outboundFetch, OutboundError } from '../../../platform/outbound/client';
import type { SsoProviderRow } from '../../../schema/sign-on';

export const ATTEMPT_MS = 10 * MINUTE_MS;

type Provider = Pick<SsoProviderRow, 'issuer' | 'clientId' | 'secret' | 'domain'>;

/** Who the provider says this is. No address is read. */
export interface Proof {
  subject: string;
  /** Entra's tenant and object, which unlike its subject outlast a change of client. */
  stableId: string | null;
  /** When the provider last checked, if it says. */
  provedAtMs: number;
}

export interface Trip {
  /** The origin that the browser comes back to. */
  site: string;
  /** The provider must check who this is again, and not go by an earlier sign-in. */
  isFresh: boolean;
}

export const isGoogle = (issuer: string): boolean =>
  URL.canParse(issuer) && new URL(issuer).host === 'accounts.google.com';

/** Whether each client is given subjects of its own. */
export const hasOwnSubjects = (found: Configuration): boolean =>
  found.serverMetadata().subject_types_supported?.includes('public') === false;

/** What the browser holds on to while it is at the provider. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export const callbackUrl = (site: string): string => `${site}/auth/sso`;
export const ssoFailed = (message: string): ApiError => new ApiError(400, 'sso-failed', message);

function refusal(error: unknown): never {
  const { cause, error: code } = error as { cause?: unknown; error?: unknown };
  const outbound = [error, cause].find((each) => each instanceof OutboundError);
  if (outbound) throw ssoFailed(outbound.message);
  if (code === 'access_denied')
    throw ssoFailed(t('Your provider did not let you in. Ask your administrator for access to this app.'));
  if (code === 'invalid_client' || (error as { status?: number }).status === 401)
    throw ssoFailed(t('The provider does not accept the client ID or secret. Your administrator must correct them.'));
  throw ssoFailed(
    t('The provider’s answer could not be accepted: {code}.', {
      code: typeof code === 'string' ? code.slice(0, 100) : messageOf(error),
    }),
  );
}

function discoveryRefusal(error: unknown, issuer: string): never {
  const { code } = error as { code?: string };
  if (code !== 'OAUTH_RESPONSE_IS_NOT_CONFORM' && code !== 'OAUTH_RESPONSE_IS_NOT_JSON') refusal(error);
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  throw ssoFailed(
    t('No OpenID Connect provider answers at {address}. Check the issuer against the provider’s settings.', {
      address,
    }),
  );
}

export async function discover(runtime: Runtime, { issuer, clientId, secret }: Provider): Promise<Configuration> {
  const oidc = await import('openid-client');
  const clientSecret = runtime.secrets.decrypt(secret);
  const inBody = oidc.ClientSecretPost(clientSecret);
  // The library also escapes dots and hyphens, which Google does not decode.
  const pair = [clientId, clientSecret].map(encodeURIComponent).join(':');
  const basic: typeof inBody = (_server, _client, _body, headers) =>
    headers.set('authorization', `Basic ${btoa(pair)}`);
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
    throw ssoFailed(t('This issuer stands for many tenants. Give the one that has your own tenant’s ID in it.'));
  return found;
}

export async function beginAuthorization(
  runtime: Runtime,
  provider: Provider,
  { site, isFresh }: Trip,
): Promise<{ redirect: string; checks: Checks }> {
  const oidc = await import('openid-client');
  const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
  const found = await discover(runtime, provider);
  // Google wants `email` beside `openid`, and Entra names the object only with `profile`.
  const further = [provider.domain && 'email', hasOwnSubjects(found) && 'profile'].filter(Boolean);
  const url = oidc.buildAuthorizationUrl(found, {
    ...(provider.domain && { hd: provider.domain }),
    // `max_age` brings `auth_time`. It is not 0, since Entra also counts its tokens' life by it.
    ...(isFresh && { prompt: 'login', max_age: String(ATTEMPT_MS / 1000) }),
    redirect_uri: callbackUrl(site),
    scope: ['openid', ...further].join(' '),
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { redirect: url.href, checks };
}

export async function proofOf(
  runtime: Runtime,
  provider: Provider,
  query: string,
  checks: Checks & Trip,
): Promise<Proof> {
  const oidc = await import('openid-client');
  const returned = new URL(callbackUrl(checks.site));
  returned.search = query;
  const expected = { expectedState: checks.state, expectedNonce: checks.nonce, pkceCodeVerifier: checks.verifier };
  const found = await discover(runtime, provider);
  const claims = (await oidc.authorizationCodeGrant(found, returned, expected).catch(refusal)).claims();
  if (!claims?.sub || claims.sub.length > 255) throw ssoFailed(t('The provider did not say who you are.'));
  const { sub, hd, tid, oid } = claims;
  if ((provider.domain || isGoogle(provider.issuer)) && hd !== provider.domain)
    throw ssoFailed(t('That account is not one of your company’s Google Workspace. Choose your work account.'));
  const isEntra = hasOwnSubjects(found) && typeof tid === 'string' && typeof oid === 'string';
  return { subject: sub, stableId: isEntra ? `${tid}/${oid}` : null, provedAtMs: (claims.auth_time ?? NaN) * 1000 };
}
