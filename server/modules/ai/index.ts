import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import { aiCallResource } from './calls';
import { readerRoutes, writerRoutes } from './routes';
import { settingsRoutes } from './settings-routes';
import { endStreamsOnClose } from './stream';

export const aiModule: Module = {
  routes: [...settingsRoutes, listRoute(aiCallResource), ...writerRoutes, ...readerRoutes],
  attach: endStreamsOnClose,
};
