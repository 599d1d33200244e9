import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { readyRoute } from './ready';
import { findingResource } from './resource';

export { moveLocations } from './locations';
export { approveFindings, lockIncludedFindings, publishFinding, readyFindings } from './publish';
export { createFinding, extendFinding, reviseFinding } from './write';
export { findingResource };

export const findingsModule: Module = { routes: [...resourceRoutes(findingResource), readyRoute] };
