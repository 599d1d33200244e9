import type { Module } from '../../platform/module';
import { pinResource, pinRoutes } from './pins';
import { presenceRoutes } from './presence';

export const deskModule: Module = { live: [pinResource], routes: [...pinRoutes, ...presenceRoutes] };
