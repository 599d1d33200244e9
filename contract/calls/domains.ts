import { z } from 'zod';
import { defineCalls } from '../call';
import { t } from '../i18n';
import { WithPassword } from '../schemas/account';
import { Instant } from '../schemas/common';

const Host = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((typed) => typed.replace(/^https?:\/\/|\.?\/?$/g, ''))
  .max(230)
  .regex(/^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/, {
    error: () => t('Enter a host name, such as portal.example.com.'),
  });

const reply = {
  domain: z
    .object({
      host: z.string(),
      recordName: z.string(),
      proof: z.string(),
      target: z.string(),
      provedAt: Instant.nullable(),
    })
    .nullable(),
};

export const domainCalls = defineCalls({
  'GET /company/domain': { summary: 'The partner’s own host, and the DNS records that it needs', reply },
  'POST /company/domain': { summary: 'Claim a host', body: WithPassword.extend({ host: Host }), reply },
  'POST /company/domain/prove': { summary: 'Look for the TXT record, and with it start to use the host', reply },
  'DELETE /company/domain': { summary: 'Go back to the firm’s host', body: WithPassword, reply },
  'GET /hosts': {
    summary: 'Answers 200 if the portal serves this host, for a proxy that gets certificates',
    query: z.object({ domain: z.string().max(300) }),
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    domainCalls: typeof domainCalls;
  }
}
