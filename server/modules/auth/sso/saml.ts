import type { SAML } from '@node-saml/node-saml';
import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { messageOf } from '../../../platform/errors';
import { randomToken } from '../../../platform/secrets';
import type { SsoProviderRow } from '../../../schema/sign-on';
import { ssoFailed, type Checks, type Proof, type Trip } from './protocol';

export const SAML_PATHS = { metadata: '/saml/metadata', reply: '/saml/reply' };
export const samlAt = (site: string): { entityId: string; replyUrl: string } => ({
  entityId: site + SAML_PATHS.metadata,
  replyUrl: site + SAML_PATHS.reply,
});

const BEARER = 'urn:oasis:names:tc:SAML:2.0:cm:bearer';
const withAttributes = z.object({ $: z.record(z.string(), z.string()) });
const Assertion = z.object({
  Subject: z.tuple([
    z.object({
      SubjectConfirmation: z.array(withAttributes.extend({ SubjectConfirmationData: z.array(withAttributes) })),
    }),
  ]),
  AuthnStatement: z.array(withAttributes).min(1),
});

const requestIdOf = (state: string): string => `_${state}`;

async function open(provider: SsoProviderRow, { site, isFresh }: Trip, state: string): Promise<SAML> {
  const { SAML } = await import('@node-saml/node-saml');
  const { entityId, replyUrl } = samlAt(site);
  return new SAML({
    ...{ issuer: entityId, callbackUrl: replyUrl, entryPoint: provider.signOnUrl },
    ...{ idpIssuer: provider.issuer, idpCert: provider.certificates },
    // The library then takes a signature on either, and refuses an answer that has neither. Providers differ.
    ...{ wantAssertionsSigned: false, wantAuthnResponseSigned: false },
    // Naming a way to sign in would make Entra refuse every stronger one.
    ...{ disableRequestedAuthnContext: true, identifierFormat: null, forceAuthn: isFresh },
    acceptedClockSkewMs: 2 * MINUTE_MS,
    generateUniqueId: () => requestIdOf(state),
  });
}

export async function beginSaml(provider: SsoProviderRow, trip: Trip): Promise<{ redirect: string; checks: Checks }> {
  const state = randomToken();
  const redirect = await (await open(provider, trip, state)).getAuthorizeUrlAsync(state, undefined, {});
  return { redirect, checks: { state, nonce: '', verifier: '' } };
}

/** The library checks signature, issuer, audience and times. That the answer is to this request and address is checked here. */
export async function proofOfSaml(provider: SsoProviderRow, query: string, attempt: Trip & Checks): Promise<Proof> {
  const SAMLResponse = new URLSearchParams(query).get('SAMLResponse') ?? '';
  const xml = Buffer.from(SAMLResponse, 'base64').toString();
  if (/<!DOCTYPE/i.test(xml)) throw ssoFailed(t('The provider’s answer could not be accepted: it has a DTD.'));
  if (/<(\w+:)?EncryptedAssertion\b/.test(xml))
    throw ssoFailed(t('The assertion is encrypted. Switch that off at the provider.'));
  if (/#rsa-sha1["']/.test(xml)) throw ssoFailed(t('The provider signs with SHA-1. Choose SHA-256 there.'));
  const saml = await open(provider, attempt, attempt.state);
  const { profile } = await saml.validatePostResponseAsync({ SAMLResponse }).catch((error: unknown) => {
    const advice = /signature/i.test(messageOf(error))
      ? ` ${t('If its certificate has changed, paste its new metadata.')}`
      : '';
    throw ssoFailed(
      t('The provider’s answer could not be accepted: {reason}.{advice}', {
        reason: messageOf(error).slice(0, 300),
        advice,
      }),
    );
  });
  const assertion = Assertion.safeParse(profile?.getAssertion?.().Assertion).data;
  if (!profile?.nameID || profile.nameID.length > 255 || !assertion)
    throw ssoFailed(t('The provider did not say who you are.'));

  const isOurs = assertion.Subject[0].SubjectConfirmation.some(
    ({ $, SubjectConfirmationData: [data] }) =>
      $.Method === BEARER &&
      data?.$.InResponseTo === requestIdOf(attempt.state) &&
      data.$.Recipient === samlAt(attempt.site).replyUrl &&
      data.$.NotOnOrAfter !== undefined,
  );
  if (!isOurs) throw ssoFailed(t('The provider’s answer is to another request, or for another address. Start again.'));
  if (profile.nameIDFormat?.endsWith(':transient'))
    throw ssoFailed(t('The provider names you differently each time. Choose a persistent name ID there.'));
  return {
    subject: profile.nameID,
    stableId: null,
    provedAtMs: Date.parse(assertion.AuthnStatement[0]?.$.AuthnInstant ?? ''),
  };
}
