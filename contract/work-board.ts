import type { Stage } from './lifecycles/assessments';

export const BOARD_TABS = [
  'quoted',
  'unscheduled',
  'scheduled',
  'testing',
  'proofreading',
  'remediation',
  'closed',
] as const;
export type BoardTab = (typeof BOARD_TABS)[number];
export type BoardCounts = Record<BoardTab, { all: number; late: number }>;

export const BOARD_ROLES = ['manager', 'sales'] as const;
/** The quotes on the first tab. Every other tab holds assessments. */
export const QUOTED_STATUSES = ['sent', 'accepted'];

export const STAGES_OF_TAB: Record<Exclude<BoardTab, 'quoted'>, Stage[]> = {
  unscheduled: ['unscheduled'],
  scheduled: ['scheduled'],
  testing: ['testing'],
  proofreading: ['draft'],
  remediation: ['delivered'],
  closed: ['closed', 'cancelled'],
};
