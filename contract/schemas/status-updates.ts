import { z } from 'zod';
import { WRITING_STATES } from '../lifecycles/findings';
import { STATUS_UPDATE_STATES } from '../lifecycles/status-updates';
import { type AnyView, Id, Instant, LongText, Name, Reference, Severity, Version, VersionedRecord } from './common';

const CarriedFinding = z.object({
  id: Id,
  reference: z.string(),
  title: z.string(),
  severity: Severity,
  details: z.string(),
});

export const EndedStatusUpdate = VersionedRecord.extend({
  assessmentId: Id,
  assessment: Reference,
  projectId: Id,
  title: z.string(),
  summary: z.string(),
  status: z.enum(STATUS_UPDATE_STATES),
  endedAt: Instant.nullable(),
  createdBy: Reference,
  findings: z.array(CarriedFinding),
});

export const StaffStatusUpdate = EndedStatusUpdate.extend({
  findings: z.array(CarriedFinding.extend({ writing: z.enum(WRITING_STATES).optional() })),
});

export type StatusUpdate = Omit<AnyView<typeof EndedStatusUpdate, typeof StaffStatusUpdate>, 'findings'> &
  Pick<z.infer<typeof StaffStatusUpdate>, 'findings'>;

export const StatusUpdateText = z.object({ title: Name, summary: LongText });
export const NewStatusUpdate = StatusUpdateText.partial();
export type NewStatusUpdate = z.infer<typeof NewStatusUpdate>;

export const Attachment = z.object({ findingId: Id, details: LongText.default('') });
export type Attachment = z.infer<typeof Attachment>;
export const AttachmentChanges = z.object({
  details: LongText,
  /** The status update's. */
  version: Version,
});
