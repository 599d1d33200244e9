import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import { aiCallResource } from './calls';
import { consentRoutes } from './consent';
import { readerRoutes, writerRoutes } from './routes';
import { settingsRoutes } from './settings-routes';
import { endStreamsOnClose } from './stream';

export { joinConsents } from './consent';
export { stateFor } from './permission';
export { answer } from './stream';
export { editTask } from './tasks/edit';

export default {
  routes: [...settingsRoutes, ...consentRoutes, listRoute(aiCallResource), ...writerRoutes, ...readerRoutes],
  attach: endStreamsOnClose,
} satisfies Module;
