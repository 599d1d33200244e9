import { z } from 'zod';
import { FONT_FACES } from '../constants';
import { t } from '../i18n';
import { changesTo, Id, Instant, Name, Reference, StoredRecord, Version, VersionedRecord } from './common';

export const PAPERS = ['a4', 'letter'] as const;
export type Paper = (typeof PAPERS)[number];
export const DESIGN_STYLES = ['classic', 'formal', 'bold'] as const;
export type DesignStyle = (typeof DESIGN_STYLES)[number];
export type FontFace = (typeof FONT_FACES)[number];
export const BUNDLED_FAMILIES = ['Noto Sans', 'Source Serif 4'];
export const DESIGN_FILES = ['artwork', 'letterhead', 'template'] as const;
export type DesignFile = (typeof DESIGN_FILES)[number];

const ColorOrEmpty = z
  .string()
  .trim()
  .regex(/^(#[0-9a-f]{6})?$/i, { error: () => t('Enter a color such as #1B5FB0, or leave it empty.') });

/** Every setting has a default, so a look stored before a setting existed still reads. */
export const DesignLook = z.object({
  style: z.enum(DESIGN_STYLES).default('classic'),
  paper: z.enum(PAPERS).default('a4'),
  cover: z.enum(['band', 'plain']).default('band'),
  /** Empty for the branding's color. */
  headingColor: ColorOrEmpty.default(''),
  coverColor: ColorOrEmpty.default(''),
  /** Empty for the style's own. */
  bodyFont: z.string().max(200).default(''),
  headingFont: z.string().max(200).default(''),
  numbered: z.boolean().default(false),
  findingPerPage: z.boolean().default(false),
  /** Whether its artwork, letterhead and Word template also serve the customers of a partner that has its own branding. */
  templateForPartners: z.boolean().default(false),
});
export type DesignLook = z.infer<typeof DesignLook>;
export const DesignLookChanges = changesTo(DesignLook.shape).omit({ version: true });

export const UploadedFile = z.object({ name: z.string(), uploadedAt: Instant }).nullable();

export const ReportDesign = VersionedRecord.extend({
  name: z.string(),
  isDefault: z.boolean(),
  /** The partner whose customers get this design, whatever their report's type. */
  vendorId: Id.nullable(),
  vendor: Reference.nullable(),
  look: DesignLook,
  artwork: UploadedFile,
  letterhead: UploadedFile,
  template: UploadedFile,
});
export type ReportDesign = z.infer<typeof ReportDesign>;

export const NewDesign = z.object({ name: Name, vendorId: Id.nullish(), look: DesignLookChanges.optional() });
export type NewDesign = z.infer<typeof NewDesign>;
export const DesignChanges = NewDesign.partial().extend({ version: Version });
export type DesignChanges = z.infer<typeof DesignChanges>;

export const ReportFont = StoredRecord.extend({ family: z.string(), face: z.enum(FONT_FACES), name: z.string() });
export type ReportFont = z.infer<typeof ReportFont>;
