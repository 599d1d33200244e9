import { labelsOf } from '../text';

export const CUSTOMER_STATUSES = ['prospect', 'live', 'archived'] as const;
export type CustomerStatus = (typeof CUSTOMER_STATUSES)[number];
export const CUSTOMER_STATUS_LABELS = labelsOf(CUSTOMER_STATUSES);
