import type { Module } from '../../platform/module';
import { pinResource, pinRoutes } from './pins';

export { pinComment } from './pins';

export default { live: [pinResource], routes: pinRoutes } satisfies Module;
