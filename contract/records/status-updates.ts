import { defineRecords } from '../resource/records';
import { CUSTOMER_ROLES, TEAM, VENDOR_ROLES } from '../roles';
import { EndedStatusUpdate, StaffStatusUpdate, StatusUpdateText } from '../schemas/status-updates';

export const statusUpdateRecords = defineRecords('statusupdates', {
  readers: [...TEAM, ...VENDOR_ROLES, ...CUSTOMER_ROLES],
  views: [EndedStatusUpdate, StaffStatusUpdate],
  under: ['assessments'],
  search: ['title', 'summary'],
  filters: ['status', 'assessmentId', 'projectId'],
  sort: ['-createdAt', 'endedAt'],
  writes: { manager: StatusUpdateText, engineer: StatusUpdateText },
});

declare module '../api' {
  interface Declared {
    statusUpdateRecords: typeof statusUpdateRecords.calls;
  }
}
