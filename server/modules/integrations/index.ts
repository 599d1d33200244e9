import type { Module } from '../../platform/module';
import { startCourier } from './courier';
import { handoverRoutes } from './handovers';
import { mailSwitchedOff } from './health';
import { oauthAppRoutes } from './oauth-apps';
import { queueDeliveries, trimDeliveryLog } from './queue';
import { deliveryResource, integrationRoutes } from './routes';
import { ticketRoutes } from './ticket-routes';

export { deliverDue } from './courier';

export const integrationsModule: Module = {
  routes: [...integrationRoutes, ...ticketRoutes, ...handoverRoutes, ...oauthAppRoutes],
  jobs: [queueDeliveries, mailSwitchedOff],
  routines: [trimDeliveryLog],
  live: [deliveryResource],
  attach: (app, runtime) => Promise.resolve(startCourier(app, runtime)),
};
