import { labelsOf } from '../words/values';

export const USER_STATUSES = ['invited', 'active', 'locked', 'removed'] as const;
export type UserStatus = (typeof USER_STATUSES)[number];
export const USER_STATUS_LABELS = labelsOf(USER_STATUSES);
