import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { insightRoutes } from './insights';
import { readyRoute } from './ready';
import { remediationRoutes } from './remediation-routes';
import { watchFindingDates } from './reminders';
import { findingResource } from './resource';
import { retestResource } from './retests';
import { revisionsRoute } from './revisions';

export { moveLocations } from './locations';
export { arrangeOutline, outlineOf } from './outline';
export { approveFindings, lockIncludedFindings, publishFinding, readyFindings } from './publish';
export { createFinding, deleteDraft, extendFinding, reviseFinding } from './write';
export { addPastFinding, isImported, PAST_FIELDS, readPastFinding } from './past';
export { watchDates } from './reminders';
export { handOverRetests, isWaiting, recordRetest, requestRetest } from './retests';
export { acceptRisk, assignFinding } from './status';
export { DATE_ORDERS } from './typed-values';
export { findingResource, retestResource };

export const findingsModule: Module = {
  live: [retestResource],
  routines: [watchFindingDates],
  routes: [...resourceRoutes(findingResource), readyRoute, revisionsRoute, ...remediationRoutes, ...insightRoutes],
};
