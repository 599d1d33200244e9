import type { ReplyOf } from '@contract/api';
import type { OutlineEntry } from '@contract/schemas/desk';
import type { Section } from '@contract/schemas/report-types';
import { useRead } from '../../dataProvider/hooks';

export const useOutline = (assessmentId: string): OutlineEntry[] | undefined =>
  useRead('GET /assessments/:id/outline', { id: assessmentId }).data?.outline;

export const useSections = (id: string): Section[] | undefined =>
  useRead('GET /assessments/:id/sections', { id }).data?.sections;

export const useSuggestions = (id: string): ReplyOf<'GET /assessments/:id/suggestededits'> | undefined =>
  useRead('GET /assessments/:id/suggestededits', { id }).data;
