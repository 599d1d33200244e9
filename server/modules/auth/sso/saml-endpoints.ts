import type { FastifyInstance } from 'fastify';
import type { Runtime } from '../../../platform/context';
import { siteAt } from '../../../platform/http/hosts';
import { SAML_PATHS, samlAt } from './saml';

const UNLISTED = { schema: { hide: true } };

/** The two addresses that a provider is given. They read no cookie and change nothing. */
export async function serveSaml(app: FastifyInstance, { config }: Runtime): Promise<void> {
  await app.register((forms) => {
    forms.addContentTypeParser(
      'application/x-www-form-urlencoded',
      { parseAs: 'string' },
      (_request: unknown, text: string) => Promise.resolve(new URLSearchParams(text)),
    );
    forms.get(SAML_PATHS.metadata, UNLISTED, async ({ partnerId, hostname }, response) => {
      const { generateServiceProviderMetadata } = await import('@node-saml/node-saml');
      const { entityId: issuer, replyUrl: callbackUrl } = samlAt(siteAt(config, partnerId && hostname));
      const identifierFormat = 'urn:oasis:names:tc:SAML:2.0:nameid-format:persistent';
      return response
        .type('application/samlmetadata+xml')
        .send(generateServiceProviderMetadata({ issuer, callbackUrl, identifierFormat }));
    });
    // A post from another site brings no cookie. So the answer goes on to the portal's own page, in a fragment, which no log sees.
    forms.post(SAML_PATHS.reply, UNLISTED, ({ body }, response) => {
      const SAMLResponse = body instanceof URLSearchParams && body.get('RelayState') && body.get('SAMLResponse');
      const fragment = SAMLResponse ? `#${new URLSearchParams({ SAMLResponse })}` : '';
      return response
        .type('text/html')
        .header('cache-control', 'no-store')
        .send(
          `<!doctype html><title>Signing in</title><meta http-equiv="refresh" content="0;url=/auth/sso${fragment}">`,
        );
    });
    return Promise.resolve();
  });
}
