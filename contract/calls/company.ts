import { z } from 'zod';
import { defineCalls } from '../call';
import { Branding, BrandingChanges } from '../schemas/company';
import { OwnCompany } from '../schemas/firm';

export const companyCalls = defineCalls({
  'GET /company': { summary: "The caller's own company", reply: { company: OwnCompany } },
  'POST /company': {
    summary: "Change the own company: a partner's or customer's fields, or the firm's",
    body: z.looseObject({}),
    checkedByHandler: true,
    reply: { company: OwnCompany },
  },
  'POST /branding': {
    summary: "Change the firm's or the own partner's branding",
    body: BrandingChanges,
    reply: { branding: Branding },
  },
  'POST /branding/logo': { summary: 'Set the logo', form: z.object({ file: z.file() }), reply: { branding: Branding } },
  'DELETE /branding/logo': { summary: 'Remove the logo', reply: { branding: Branding } },
  'GET /logos/:id': { summary: 'A logo, as sign-in pages and mail show it', reply: 'raw' },
});

declare module '../api' {
  interface Declared {
    companyCalls: typeof companyCalls;
  }
}
