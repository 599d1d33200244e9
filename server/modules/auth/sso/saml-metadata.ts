import { X509Certificate } from 'node:crypto';
import { DOMParser, onErrorStopParsing, type Element } from '@xmldom/xmldom';
import { t } from '@contract/i18n';
import type { SsoSetup } from '@contract/schemas/sso';
import type { Config } from '../../../platform/config';
import { invalid } from '../../../platform/errors';
import { addressProblem } from '../../../platform/outbound/addresses';
import type { SsoProviderRow } from '../../../schema/sign-on';

const METADATA = 'urn:oasis:names:tc:SAML:2.0:metadata';
const REDIRECT = 'urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect';

function refuse(metadata: string): never {
  throw invalid({ metadata });
}

export function describeCertificate(base64: string): SsoSetup['certificates'][number] {
  const { subject, fingerprint256, validTo } = new X509Certificate(Buffer.from(base64, 'base64'));
  return {
    subject: subject.replaceAll('\n', ', '),
    fingerprint: fingerprint256,
    expiresAt: new Date(validTo).toISOString(),
  };
}

function providersIn(xml: string): Element[] {
  try {
    const document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, 'text/xml');
    return [...document.getElementsByTagNameNS(METADATA, 'IDPSSODescriptor')];
  } catch {
    return refuse(t('This is not XML. Paste the whole metadata file, not its address.'));
  }
}

export function readMetadata(
  config: Config,
  xml: string,
): Pick<SsoProviderRow, 'issuer' | 'signOnUrl' | 'certificates'> {
  const [provider, another] = providersIn(xml);
  const issuer = (provider?.parentNode as Element | undefined)?.getAttribute?.('entityID');
  if (!provider || !issuer)
    refuse(t('This describes no identity provider. Paste your provider’s metadata, not the portal’s.'));
  if (another) refuse(t('This describes several providers. Paste that of yours alone.'));
  const within = (name: string): Element[] => [...provider.getElementsByTagNameNS(METADATA, name)];

  const signOnUrl = within('SingleSignOnService')
    .find((each) => each.getAttribute('Binding') === REDIRECT)
    ?.getAttribute('Location');
  if (!signOnUrl) refuse(t('The provider offers no sign-on by HTTP-Redirect. Switch that on there.'));
  // Only the browser goes there, so an address on the company's own network will do.
  const problem = !signOnUrl.startsWith('https://') && addressProblem(signOnUrl, config.outboundAllow);
  if (problem || !URL.canParse(signOnUrl)) refuse(t('The provider’s sign-on address must start with https://.'));

  const certificates = within('KeyDescriptor')
    .filter((key) => key.getAttribute('use') !== 'encryption')
    .flatMap((key) => key.getElementsByTagNameNS('*', 'X509Certificate')[0]?.textContent?.replace(/\s/g, '') ?? []);
  if (certificates.length === 0) refuse(t('It holds no certificate to check the provider’s signature with.'));
  try {
    certificates.forEach(describeCertificate);
  } catch {
    refuse(t('A certificate in it cannot be read. Copy the file again.'));
  }
  return { issuer, signOnUrl, certificates };
}
