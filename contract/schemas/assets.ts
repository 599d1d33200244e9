import { z } from 'zod';
import { CalendarDate, Id, LongText, Name, Reference, ShortText, Version, VersionedRecord } from './common';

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
  aliases: z.array(z.string()),
  /** No longer in use. It keeps its history, and is in no scope. */
  retired: z.boolean(),
  /** These three count only the reader's own projects. */
  projects: z.array(Reference),
  openFindings: z.int(),
  lastTestedOn: CalendarDate.nullable(),
});
export type Asset = z.infer<typeof Asset>;

export const TargetsInput = z.object({ targets: z.union([z.array(z.string().max(2000)), LongText]) });

const Tags = z
  .array(z.string().trim().toLowerCase().max(50))
  .max(50)
  .overwrite((tags) => [...new Set(tags.filter(Boolean))]);

export const AssetChanges = z.object({
  name: Name,
  environment: ShortText,
  criticality: z.enum(CRITICALITIES),
  owner: ShortText,
  tags: Tags,
});

export const NewAsset = AssetChanges.partial().extend({
  address: ShortText.min(1),
  name: ShortText.optional(),
  type: z.enum(ASSET_TYPES).nullish(),
});
export type NewAsset = z.infer<typeof NewAsset>;

export const AddressCorrection = NewAsset.pick({ address: true, type: true }).extend({ version: Version });
export type AddressCorrection = z.infer<typeof AddressCorrection>;

export const AssetIds = z.object({ assetIds: z.array(Id).min(1).max(1000) });
export type AssetIds = z.infer<typeof AssetIds>;

export const AssetTagging = z.object({ ids: AssetIds.shape.assetIds, add: Tags.default([]), remove: Tags.default([]) });
export type AssetTagging = z.infer<typeof AssetTagging>;
