import { z } from 'zod';
import { defineCalls } from '../call';
import { assetRecords } from '../records/assets';
import { AddressCorrection, AssetTagging, NewAsset, TargetsInput } from '../schemas/assets';
import { IMPORT_CALL } from '../schemas/lists';

export const assetCalls = defineCalls({
  'POST /customers/:id/assets/import': { summary: 'Preview or import assets from CSV or XLSX', ...IMPORT_CALL },
  'POST /customers/:id/assets': { summary: 'Add one asset', body: NewAsset, reply: assetRecords.reply },
  'POST /customers/:id/assets/paste': {
    summary: 'Add hosts, ranges and URLs to the inventory',
    body: TargetsInput,
    reply: { assets: z.array(assetRecords.schema) },
  },
  'POST /assets/tags': {
    summary: 'Add and remove tags on several assets',
    body: AssetTagging,
    reply: { count: z.int() },
  },
  'POST /assets/:id/address': {
    summary: 'Correct an address that nothing was signed for',
    body: AddressCorrection,
    reply: assetRecords.reply,
  },
  'POST /assets/:id/retire': {
    summary: 'Retire an asset, which takes it out of every scope',
    reply: assetRecords.reply,
  },
  'POST /assets/:id/restore': { summary: 'Put a retired asset back in use', reply: assetRecords.reply },
  'DELETE /assets/:id': { summary: 'Delete an asset that nothing names', reply: {} },
});

declare module '../api' {
  interface Declared {
    assetCalls: typeof assetCalls;
  }
}
