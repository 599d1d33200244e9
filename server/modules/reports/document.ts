import type { CalendarDate } from '@contract/dates';
import type { FindingStatus } from '@contract/lifecycles/findings';
import type { ScopeEntry } from '@contract/schemas/assessments';
import type { ChecklistStep } from '@contract/schemas/checklists';
import type { Branding } from '@contract/schemas/company';
import type { RetestedLocation } from '@contract/schemas/remediation';
import type { ReportLook } from '@contract/schemas/reports';
import type { AssessmentRow, REPORT_TEXTS } from '../../schema/assessments';
import type { Wording } from '../../schema/findings';

// The one model from which every format is made. It is stored, so a later version must still read this shape.
// Nothing internal has a field here, so nothing internal can reach a file.

export interface FindingEntry {
  id: string;
  /** Its wording, which never changes. */
  revisionId: string;
  reference: string;
  status: FindingStatus;
  dueOn: CalendarDate | null;
  locations: { asset: string; place: string; status: FindingStatus }[];
  /** How it stands since, in a document that was made after the approval. */
  since?: {
    reportedStatus: FindingStatus;
    assignee: string | null;
    retest: {
      on: CalendarDate;
      isFixed: boolean;
      engineer: string | null;
      evidence: string;
      locations: RetestedLocation[];
    } | null;
  };
}

export interface Edition {
  number: number;
  on: CalendarDate;
  author: string | null;
  /** Null until it is approved. */
  approver: string | null;
  changes: string;
}

export interface ReportDocument<Finding = FindingEntry> extends Pick<
  AssessmentRow,
  'name' | 'startsOn' | 'endsOn' | (typeof REPORT_TEXTS)[number]
> {
  customer: string;
  branding: Branding;
  look: ReportLook;
  isDraft: boolean;
  issuedOn: CalendarDate;
  /** Oldest first. The last is this one. */
  editions: Edition[];
  engineers: string[];
  targets: ScopeEntry[];
  exclusions: string;
  coverage: Pick<ChecklistStep, 'section' | 'text' | 'state'>[];
  /** Worst first. */
  findings: Finding[];
  /** Storage keys by upload id. */
  images: Record<string, string>;
}

export type ReportedFinding = FindingEntry & Wording;
/** A document with its findings' wording read in. */
export type FullReport = ReportDocument<ReportedFinding>;
