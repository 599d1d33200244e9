import { z } from 'zod';
import { Id, LongText, Reference, VersionedRecord } from './common';

export const ASSET_TYPES = [
  'host',
  'network',
  'domain',
  'web-app',
  'api',
  'mobile-app',
  'cloud-account',
  'repository',
] as const;
export type AssetType = (typeof ASSET_TYPES)[number];
export const CRITICALITIES = ['low', 'medium', 'high', 'critical'] as const;

export const Asset = VersionedRecord.extend({
  customerId: Id,
  customer: Reference,
  type: z.enum(ASSET_TYPES),
  name: z.string(),
  address: z.string(),
  environment: z.string(),
  criticality: z.enum(CRITICALITIES),
  owner: z.string(),
  tags: z.array(z.string()),
});
export type Asset = z.infer<typeof Asset>;

export const ScopeInput = z.object({ targets: z.union([z.array(z.string().max(2000)), LongText]) });
