import { t } from '@contract/i18n';
import type { SsoChanges } from '@contract/schemas/sso';
import type { Runtime } from '../../../platform/context';
import { invalid, messageOf } from '../../../platform/errors';
import { addressProblem } from '../../../platform/outbound/addresses';
import type { SsoProviderRow } from '../../../schema/sign-on';
import { discover, hasOwnSubjects, isGoogle } from './protocol';
import { readMetadata } from './saml-metadata';

const required = (): string => t('This is required.');

type Connection = Pick<SsoProviderRow, 'issuer' | 'clientId' | 'secret' | 'domain' | 'signOnUrl' | 'certificates'> & {
  /** The same provider will name people differently from now on. */
  hasNewSubjects?: boolean;
};

function samlConnection(
  { config }: Runtime,
  { metadata, keepsCertificates }: SsoChanges,
  stored?: SsoProviderRow,
): Connection {
  const read = metadata ? readMetadata(config, metadata) : stored;
  if (!read) throw invalid({ metadata: required() });
  const { issuer, signOnUrl } = read;
  const kept = keepsCertificates && stored?.issuer === issuer ? stored.certificates : [];
  return {
    issuer,
    signOnUrl,
    certificates: [...new Set([...kept, ...read.certificates])],
    clientId: '',
    secret: '',
    domain: '',
  };
}

async function oidcConnection(runtime: Runtime, changes: SsoChanges, stored?: SsoProviderRow): Promise<Connection> {
  const { issuer, clientId, clientSecret, domain } = changes;
  const problem = issuer.includes('/.well-known/')
    ? t('Give the issuer itself: leave out /.well-known and what follows.')
    : addressProblem(issuer, runtime.config.outboundAllow);
  if (problem) throw invalid({ issuer: problem });
  if (isGoogle(issuer) && !domain)
    throw invalid({ domain: t('Give your Workspace’s domain, or any Google account could be linked.') });
  if (!clientId) throw invalid({ clientId: required() });
  const secret = clientSecret ? runtime.secrets.encrypt(clientSecret) : stored?.issuer === issuer && stored.secret;
  if (!secret) throw invalid({ clientSecret: required() });
  const connection = { issuer, clientId, secret, domain, signOnUrl: '', certificates: [] };
  // An admin must be able to lift the rule while the provider is down.
  if (stored?.issuer === issuer && stored.clientId === clientId) return connection;
  const found = await discover(runtime, connection).catch((error: unknown) =>
    Promise.reject(invalid({ issuer: messageOf(error) })),
  );
  return { ...connection, hasNewSubjects: hasOwnSubjects(found) };
}

/** How to reach a provider, from what its admin gave and what is stored for the same protocol. */
export const connectionOf = async (
  runtime: Runtime,
  changes: SsoChanges,
  stored?: SsoProviderRow,
): Promise<Connection> => (changes.protocol === 'saml' ? samlConnection : oidcConnection)(runtime, changes, stored);
