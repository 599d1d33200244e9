import { z } from 'zod';
import { CompanyDetails } from './company';
import { Id, Reference } from './common';

export const MERGED_FIELDS = ['name', 'industry', 'externalReference', ...CompanyDetails.keyof().options] as const;
export type MergedField = (typeof MERGED_FIELDS)[number];

export const Merge = z.object({
  intoId: Id,
  take: z
    .array(z.enum(MERGED_FIELDS))
    .optional()
    .describe('The fields that get their value from the customer that goes. By default, those that are empty'),
});
export type Merge = z.infer<typeof Merge>;

export const MergePreview = z.object({
  /** Each one prevents the merge. */
  obstacles: z.array(z.string()),
  moves: z.array(z.object({ label: z.string(), count: z.int() })),
  /** The fields in which the two differ. */
  fields: z.array(z.object({ name: z.enum(MERGED_FIELDS), going: z.string(), staying: z.string() })),
  /** Everyone and everything that would get results which are closed to them today. */
  gainAccess: z.array(z.object({ name: z.string(), detail: z.string(), gains: z.string() })),
  notes: z.array(z.string()),
});
export type MergePreview = z.infer<typeof MergePreview>;

const Candidate = Reference.extend({ vendor: Reference, projectCount: z.int() });
export const LikelyDuplicate = z.object({ staying: Candidate, going: Candidate, reason: z.string() });
export type LikelyDuplicate = z.infer<typeof LikelyDuplicate>;
