import type { CalendarDate } from '@contract/dates';
import { BUILT_IN_FIELDS } from '@contract/finding-fields';
import { SOURCE_LANGUAGE } from '@contract/languages';
import type { FindingStatus } from '@contract/lifecycles/findings';
import { fillLine, fillProse, type ReportValues } from '@contract/placeholders';
import type { TargetEntry } from '@contract/schemas/assessments';
import type { ChecklistStep } from '@contract/schemas/checklists';
import type { Branding } from '@contract/schemas/company';
import type { FieldDefinition } from '@contract/schemas/finding-fields';
import type { RetestedLocation } from '@contract/schemas/remediation';
import type { FontFace } from '@contract/schemas/report-designs';
import type { Section } from '@contract/schemas/report-types';
import { ReportLook } from '@contract/schemas/reports';
import type { Severity } from '@contract/severity';
import { outlineFrom } from '../../access/outline';
import { valuesOf } from '../../access/report-values';
import { inLanguage } from '../../platform/language';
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

export type FrozenSection = Pick<Section, 'key' | 'title' | 'text' | 'appendix' | 'isStandard'>;

/** A design's files, by their storage keys. */
export interface FrozenDesign {
  /** Its Word template is read when a file is made, so that a faulty one can be replaced. Null for the default design. */
  id: string | null;
  /** It was made for the partner, so neither its colors nor its files give way to the partner's branding. */
  isPartners: boolean;
  images: { cover?: string; letterhead?: string };
  fonts: { storageKey: string; family: string; face: FontFace }[];
}

/** What the generated blocks show beyond the findings. Each is there only if a text asks for it. */
export interface BlockData {
  deadlineDays?: Partial<Record<Severity, number>>;
  contacts?: { name: string; role: string; reach: string }[];
  ports?: { host: string; port: number; protocol: string; service: string }[];
  timeline?: Record<'at' | 'who' | 'source' | 'target' | 'summary' | 'command' | 'technique' | 'leftBehind', string>[];
  previous?: {
    name: string;
    issuedOn: CalendarDate;
    /** Those that were unfixed then, as they stand now. */
    findings: { id: string; reference: string; title: string; severity: Severity; status: FindingStatus }[];
  };
}

export interface ReportDocument<Finding = FindingEntry> extends Pick<
  AssessmentRow,
  'name' | 'startsOn' | 'endsOn' | 'language' | (typeof REPORT_TEXTS)[number]
> {
  customer: string;
  branding: Branding;
  project: string;
  look: ReportLook;
  design: FrozenDesign;
  /** Those that are shown, with their placeholders filled. */
  sections: FrozenSection[];
  /** Those of its type, but for the internal ones. */
  fields: FieldDefinition[];
  /** Its findings' categories that have a translation. */
  categories?: Record<string, string>;
  data: BlockData;
  isDraft: boolean;
  issuedOn: CalendarDate;
  /** Oldest first. The last is this one. */
  editions: Edition[];
  engineers: string[];
  targets: TargetEntry[];
  exclusions: string;
  coverage: (Pick<ChecklistStep, 'section' | 'text' | 'state'> &
    Partial<Pick<ChecklistStep, 'code' | 'results'>> & { findingIds?: string[] })[];
  /** Worst first. */
  findings: Finding[];
  /** Without its version and extension. Format 2 did not keep it. */
  fileName?: string;
  /** Storage keys by upload id. */
  images: Record<string, string>;
}

export type ReportedFinding = FindingEntry & Wording;
/** A document with its findings' wording read in. */
export type FullReport = ReportDocument<ReportedFinding>;

/** A stored document. One of format 2 has its sections in its look, and no fields of the firm's own. */
export function readDocument(content: unknown): ReportDocument {
  const stored = { language: SOURCE_LANGUAGE, ...(content as object) } as ReportDocument;
  const look = ReportLook.parse(stored.look);
  if ('sections' in (content as object)) return { ...stored, look };
  const design = { id: null, isPartners: false, images: {}, fonts: [] };
  const fields = inLanguage(SOURCE_LANGUAGE, () => [...BUILT_IN_FIELDS]);
  const document = { ...stored, look, design, project: stored.name, fields, data: {} };
  const values = valuesOf({ ...document, findings: [] }, stored.editions.length);
  return { ...document, sections: frozenSections(outlineFrom('', look.sections), values) };
}

export const frozenSections = (sections: Section[], values: ReportValues): FrozenSection[] =>
  sections
    .filter(({ shown }) => shown)
    .map(({ key, title, text, appendix, isStandard }) => ({
      key,
      appendix,
      isStandard,
      title: fillLine(title, values),
      text: fillProse(text, values),
    }));
