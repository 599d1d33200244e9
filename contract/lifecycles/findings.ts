import { labelsOf } from '../text';

export const FINDING_STATUSES = ['open', 'retest-requested', 'accepted', 'fixed', 'false-positive'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];
export const FINDING_STATUS_LABELS: Record<FindingStatus, string> = {
  ...labelsOf(FINDING_STATUSES),
  accepted: 'Risk accepted',
};

export const WRITING_STATES = ['draft', 'ready', 'approved'] as const;
export type WritingState = (typeof WRITING_STATES)[number];
export const WRITING_STATE_LABELS = labelsOf(WRITING_STATES);

/** A finding's Markdown fields that go into a report, in the order in which it shows them. */
export const FINDING_SECTIONS = ['description', 'impact', 'evidence', 'remediation', 'references'] as const;
export type FindingSection = (typeof FINDING_SECTIONS)[number];
export const FINDING_SECTION_LABELS = labelsOf(FINDING_SECTIONS);
