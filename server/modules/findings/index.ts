import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { extensionRoutes, mailExtension } from './extensions';
import { insightRoutes } from './insights';
import { readyRoute } from './ready';
import { remediationRoutes } from './remediation-routes';
import { watchFindingDates } from './reminders';
import { findingResource } from './resource';
import { retestResource } from './retest-resource';
import { revisionsRoute } from './revisions';
import { keepSpansFresh } from './spans';

export { askForMoreTime } from './extensions';
export { applyDeadlines, unfixedOf } from './deadlines';
export { historyOf } from './history';
export { moveLocations } from './locations';
export { arrangeOutline, outlineOf } from './outline';
export { approveFindings, lockIncludedFindings, publishFinding, readyFindings } from './publish';
export { createFinding, deleteDraft, extendFinding, reviseFinding } from './write';
export { addPastFindings, noonOf } from './past';
export { habitsOf, loadImported, pastFields, readPastFinding, type SheetFinding } from './past-sheet';
export { watchDates } from './reminders';
export { isWaiting } from './retest-resource';
export { handOverRetests, recordRetest, requestRetest } from './retests';
export { acceptRisk, assignFinding, handOverFindings } from './status';
export type { PastFinding } from './past';
export { rate } from './rating';
export { findingResource, retestResource };

export default {
  live: [retestResource],
  jobs: [mailExtension],
  routines: [watchFindingDates, keepSpansFresh],
  routes: [
    ...resourceRoutes(findingResource),
    readyRoute,
    revisionsRoute,
    ...remediationRoutes,
    ...extensionRoutes,
    ...insightRoutes,
  ],
} satisfies Module;
