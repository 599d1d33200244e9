import { defineLifecycle } from '../lifecycle';
import { TEAM } from '../roles';
import { labelsOf } from '../text';

export const SCAN_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type ScanStatus = (typeof SCAN_STATUSES)[number];
export const SCAN_STATUS_LABELS = labelsOf(SCAN_STATUSES);

export const SCAN_FORMAT_LABELS = { 'nmap-xml': 'Nmap XML', 'nessus-xml': 'Nessus XML' } as const;
export type ScanFormat = keyof typeof SCAN_FORMAT_LABELS;

export const scanLifecycle = defineLifecycle('scan', SCAN_STATUSES, {
  promote: { from: ['done'], who: TEAM, done: 'triaged' },
});

export const OBSERVATION_STATUSES = ['new', 'promoted', 'dismissed'] as const;
export type ObservationStatus = (typeof OBSERVATION_STATUSES)[number];
export const OBSERVATION_STATUS_LABELS = labelsOf(OBSERVATION_STATUSES);
