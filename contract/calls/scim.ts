import { z } from 'zod';
import { defineCalls } from '../call';
import { ROLES } from '../roles';
import { WithPassword } from '../schemas/account';
import { Id, Instant } from '../schemas/common';

const Mapping = z.object({ roles: z.array(z.enum(ROLES)), projectIds: z.array(Id).max(1000) });
const DirectoryGroup = Mapping.extend({ id: Id, name: z.string(), members: z.int() });
export type DirectoryGroup = z.infer<typeof DirectoryGroup>;

export const scimCalls = defineCalls({
  'GET /company/scim': {
    summary: 'Whether the company is provisioned by SCIM, and its groups',
    reply: {
      url: z.string(),
      directory: z.object({ usedAt: Instant.nullable() }).nullable(),
      groups: z.array(DirectoryGroup),
    },
  },
  'POST /company/scim': {
    summary: 'Make the token for SCIM 2.0 at /scim/v2, in place of any other. It is in this reply only.',
    body: WithPassword,
    reply: { token: z.string() },
  },
  'DELETE /company/scim': { summary: 'Stop provisioning. Users keep what they have.', body: WithPassword, reply: {} },
  'POST /company/scim/groups/:id': { summary: 'Say which roles and projects a group gives', body: Mapping, reply: {} },
});

declare module '../api' {
  interface Declared {
    scimCalls: typeof scimCalls;
  }
}
