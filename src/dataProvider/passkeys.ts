import type {
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser';
import { t } from '@contract/i18n';
import type { WebAuthn } from '@contract/schemas/factors';
import { call } from './calls';

const REASONS: Record<string, string> = {
  NotAllowedError: t('No passkey was given. It was cancelled, or took too long.'),
  InvalidStateError: t('This device has a passkey for your account already.'),
  SecurityError: t('Passkeys need a host name under https, or localhost. They do not work at an IP address.'),
};

function explain(error: Error): never {
  throw new Error(
    REASONS[error.name] ?? t('This browser could not use a passkey: {message}', { message: error.message }),
  );
}

/** Has the browser make a passkey, and returns what the server needs of it. */
export async function makePasskey(invitation?: string): Promise<WebAuthn> {
  const [{ options }, { startRegistration }] = await Promise.all([
    call('POST /auth/passkey/new', { body: { invitation } }),
    import('@simplewebauthn/browser'),
  ]);
  const optionsJSON = options as unknown as PublicKeyCredentialCreationOptionsJSON;
  return { ...(await startRegistration({ optionsJSON }).catch(explain)) };
}

export async function showPasskey(): Promise<WebAuthn> {
  const [{ options }, { startAuthentication }] = await Promise.all([
    call('POST /auth/passkey/start'),
    import('@simplewebauthn/browser'),
  ]);
  const optionsJSON = options as unknown as PublicKeyCredentialRequestOptionsJSON;
  return { ...(await startAuthentication({ optionsJSON }).catch(explain)) };
}
