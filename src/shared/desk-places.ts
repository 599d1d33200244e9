import { t } from '@contract/i18n';
import type { Section } from '@contract/schemas/report-types';
import { createContext, useContext } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Passage } from '@contract/passages';
import { REPORT_TEXT_LABELS, type Pin } from '@contract/schemas/desk';
import { fieldLabel } from '@contract/words/fields';
import type { FieldHandle } from '../editor/handle';
import { useFieldLabels } from './finding-fields';

export const DESK = '/app/ai/editor';
export const TEMPLATES = `${DESK}/finding-templates`;
export const reportPath = (id: string): string => `${DESK}/pentests/${id}`;
export const findingPath = (id: string, assessmentId?: string): string =>
  `${DESK}/findings/${id}${assessmentId ? `?pentest=${assessmentId}` : ''}`;

/** A spot in a report. It travels in the router's state, so that no quoted words end up in an address. */
export interface Place {
  findingId: string | null;
  field?: string;
  quote?: string;
  anchorId?: string;
}

export const keyOf = ({ findingId, field }: Place): string => `field-${findingId ?? 'report'}-${field}`;

const LABELS: Record<string, string> = {
  ...REPORT_TEXT_LABELS,
  added: t('Added'),
  deleted: t('Deleted finding'),
  findings: t('Findings in the report'),
  sections: t('Sections of the report'),
  cwes: t('Weakness'),
  cvssScore: t('CVSS score'),
};
export function useLabelOf(): (field: string) => string {
  const labels = useFieldLabels();
  const sections = useContext(DeskContext)?.sections;
  return (field) => {
    if (field.startsWith('section.'))
      return sections?.find(({ key }) => field === `section.${key}`)?.title ?? t('A section');
    return labels.get(field) ?? LABELS[field] ?? fieldLabel(field.replace(/^custom\./, ''));
  };
}

export interface NewComment extends Place {
  passage: Passage;
}

/** What the fields and panels of one editing page share. */
export interface Desk {
  assessmentId: string;
  pins: Pin[];
  sections: Section[];
  /** The rich text fields that are on the page, by `keyOf`. */
  fields: Map<string, FieldHandle>;
  /** Says whether the place is on this page. */
  reveal(place: Place): boolean;
  /** The page of this same view that shows a place, if it has one. */
  pageWith?(place: Place): string | undefined;
  startComment(comment: NewComment): void;
  showComment(id: string): void;
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error(t('This belongs inside a DeskLayout.'));
  return desk;
}

export function useGoTo(assessmentId: string): (place: Place) => void {
  const desk = useContext(DeskContext);
  const navigate = useNavigate();
  return (place) => {
    if (desk?.reveal(place)) return;
    const path = place.findingId ? findingPath(place.findingId, assessmentId) : reportPath(assessmentId);
    void navigate(desk?.pageWith?.(place) ?? path, { state: { place } });
  };
}
