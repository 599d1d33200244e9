import { z } from 'zod';
import { STAGES } from '../lifecycles/assessments';
import { RecordedAnswer } from './catalog';
import { ChecklistShare } from './checklists';
import { CalendarDate, Id, Name, Reference, SeverityCounts, VersionedRecord, type AnyView } from './common';

export const ProjectProgress = VersionedRecord.extend({
  name: z.string(),
  type: z.string(),
  customerId: Id,
  customer: Reference,
  /** Of the assessment that matters now: the one under way, else the next, else the last. */
  stage: z.enum(STAGES).nullable(),
  startsOn: CalendarDate.nullable(),
  endsOn: CalendarDate.nullable(),
  currentAssessmentId: Id.nullable(),
  checklist: ChecklistShare.nullable(),
  assessmentCount: z.int(),
  /** Published findings that are open. Null for a reader who may not see this project's results. */
  openFindings: SeverityCounts.nullable(),
});

export const ProjectDetails = ProjectProgress.extend({
  services: z.array(Reference.extend({ answers: z.array(RecordedAnswer) })).nullable(),
  team: z.array(Reference.extend({ endsOn: CalendarDate.nullable(), hasLeft: z.boolean() })).nullable(),
});

export type Project = AnyView<typeof ProjectProgress, typeof ProjectDetails>;

export const ProjectChanges = z.object({ name: Name, type: Name });

export const NewProject = z.object({ name: Name, type: Name.optional(), serviceIds: z.array(Id).max(50).default([]) });
export type NewProject = z.infer<typeof NewProject>;
export const NewAssessment = z.object({ name: Name.optional() });
export type NewAssessment = z.infer<typeof NewAssessment>;

export const TeamPlace = z.object({
  userId: Id,
  /** The first day without access. */
  endsOn: CalendarDate.nullable().default(null),
});
export type TeamPlace = z.infer<typeof TeamPlace>;
