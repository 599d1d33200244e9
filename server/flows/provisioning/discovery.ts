import { LIMITS } from '@contract/limits';
import { messageSchemaOf, schemaOf } from './protocol';

const listOf = (Resources: object[]): object => ({
  schemas: messageSchemaOf('ListResponse'),
  totalResults: Resources.length,
  Resources,
});

const attribute = (name: string, more = {}): object => ({
  ...{ name, type: 'string', multiValued: false, required: false, caseExact: false },
  ...{ mutability: 'readWrite', returned: 'default', uniqueness: 'none', ...more },
});
const complex = (name: string, parts: string[], multiValued = true): object =>
  attribute(name, { type: 'complex', multiValued, subAttributes: parts.map((part) => attribute(part)) });
const KEY = { required: true, uniqueness: 'server' };
const ATTRIBUTES = {
  User: [
    ...[attribute('userName', KEY), attribute('displayName'), attribute('active', { type: 'boolean' })],
    ...[complex('name', ['formatted', 'givenName', 'familyName'], false), complex('emails', ['value', 'type'])],
  ],
  Group: [attribute('displayName', KEY), complex('members', ['value'])],
};

/** What a directory reads to learn what the portal can do, by path. */
export const DISCOVERY = {
  ServiceProviderConfig: {
    schemas: schemaOf('ServiceProviderConfig'),
    patch: { supported: true },
    filter: { supported: true, maxResults: LIMITS.listRows },
    bulk: { supported: false, maxOperations: 0, maxPayloadSize: 0 },
    ...Object.fromEntries(['changePassword', 'sort', 'etag'].map((name) => [name, { supported: false }])),
    authenticationSchemes: [
      { type: 'oauthbearertoken', name: 'Bearer token', description: 'The company’s SCIM token' },
    ],
  },
  ResourceTypes: listOf(
    Object.keys(ATTRIBUTES).map((name) => ({
      schemas: schemaOf('ResourceType'),
      id: name,
      name,
      endpoint: `/${name}s`,
      schema: schemaOf(name)[0],
    })),
  ),
  Schemas: listOf(
    Object.entries(ATTRIBUTES).map(([name, attributes]) => ({
      schemas: schemaOf('Schema'),
      id: schemaOf(name)[0],
      name,
      attributes,
    })),
  ),
};
