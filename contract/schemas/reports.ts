import { z } from 'zod';
import { CalendarDate, Instant } from './common';
import { DesignLook, UploadedFile } from './report-designs';
import { TypeLook } from './report-types';

/** A report type together with its design. */
export const ReportLook = TypeLook.extend(DesignLook.shape);
export type ReportLook = z.infer<typeof ReportLook>;

export const ReportSettings = ReportLook.extend({ version: z.int(), template: UploadedFile });
export type ReportSettings = z.infer<typeof ReportSettings>;

/** What anyone who has a letter's link may learn. A revoked letter tells nothing but that. */
export const AttestationCheck = z.object({
  status: z.enum(['genuine', 'revoked']),
  revokedAt: Instant.nullable(),
  letter: z
    .object({
      firm: z.string(),
      customer: z.string(),
      assessment: z.string(),
      testDates: z.string(),
      issuedOn: CalendarDate,
      sha256: z.string(),
    })
    .nullable(),
});
export type AttestationCheck = z.infer<typeof AttestationCheck>;
