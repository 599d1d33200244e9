import type { Module } from '../../platform/module';
import { startCourier } from './courier';
import { handoverRoutes } from './handovers';
import { mailNeedsAdmin, mailSwitchedOff } from './health';
import { keepConsentsAlive } from './keep-alive';
import { oauthAppRoutes } from './oauth-apps';
import { queueDeliveries, trimDeliveryLog } from './queue';
import { deliveryResource } from './resource';
import { integrationRoutes } from './routes';
import { ticketRoutes } from './ticket-routes';

export { deliverDue } from './courier';
export { kindOf } from './kinds';
export { createIntegration } from './settings';

export default {
  routes: [...integrationRoutes, ...ticketRoutes, ...handoverRoutes, ...oauthAppRoutes],
  jobs: [queueDeliveries, mailSwitchedOff, mailNeedsAdmin],
  routines: [trimDeliveryLog, keepConsentsAlive],
  live: [deliveryResource],
  attach: (app, runtime) => Promise.resolve(startCourier(app, runtime)),
} satisfies Module;
