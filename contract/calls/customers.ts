import { z } from 'zod';
import { defineCalls } from '../call';
import { customerRecords } from '../records/customers';
import { Id, ShortText, Warnings } from '../schemas/common';
import { IMPORT_CALL } from '../schemas/lists';
import { LikelyDuplicate, Merge, MergePreview } from '../schemas/merging';
import { storable } from '../text';

export const Typed = ShortText.overwrite(storable).optional();

export const customerCalls = defineCalls({
  'POST /customers/:id/vendor': {
    summary: 'Move a customer to another partner',
    body: z.object({ vendorId: Id }),
    reply: customerRecords.reply,
  },
  'POST /vendors/:id/customers/import': {
    summary: "Preview or import a partner's customers from CSV or XLSX. With existing=update, correct those that exist",
    ...IMPORT_CALL,
  },
  'GET /customers/duplicates': {
    summary: 'What creating such a customer would warn of',
    query: z.object({ name: Typed, website: Typed }),
    reply: { warnings: Warnings },
  },
  'GET /customers/alike': {
    summary: 'Pairs of customers that are likely one and the same',
    reply: { pairs: z.array(LikelyDuplicate) },
  },
  'GET /customers/:id/merge': {
    summary: 'What merging this customer into another would move, and who would gain access',
    query: Merge.pick({ intoId: true }),
    reply: { preview: MergePreview },
  },
  'POST /customers/:id/merge': {
    summary: 'Merge this customer into another. This cannot be undone',
    body: Merge,
    reply: customerRecords.reply,
  },
  'GET /customers/:id/export': {
    summary: "All of a customer's records and files that the caller may see, as a zip file",
    reply: 'raw',
  },
});

declare module '../api' {
  interface Declared {
    customerCalls: typeof customerCalls;
  }
}
