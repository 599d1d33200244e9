import { z } from 'zod';
import { STAGES } from '../lifecycles/assessments';
import { RecordedAnswer } from './catalogue';
import { type AnyView, CalendarDate, Id, Name, Reference, SeverityCounts, VersionedRecord } from './common';

export const ProjectProgress = VersionedRecord.extend({
  name: z.string(),
  type: z.string(),
  customerId: Id,
  customer: Reference,
  /** Of the assessment that matters now: the one under way, else the next, else the last. */
  stage: z.enum(STAGES).nullable(),
  startsOn: CalendarDate.nullable(),
  endsOn: CalendarDate.nullable(),
  assessmentCount: z.int(),
  /** Published findings that are open. Null for a reader who may not see this project's results. */
  openFindings: SeverityCounts.nullable(),
});

export const ProjectDetails = ProjectProgress.extend({
  services: z.array(Reference.extend({ answers: z.array(RecordedAnswer) })).nullable(),
  team: z.array(Reference.extend({ endsOn: CalendarDate.nullable() })).nullable(),
});

export type Project = AnyView<typeof ProjectProgress, typeof ProjectDetails>;

export const ProjectChanges = z.object({ name: Name, type: Name });
