import { convertFlow } from '../flows/convert';
import { deliverFlow } from '../flows/deliver';
import { inviteFlow } from '../flows/invite';
import { promoteFlow } from '../flows/promote';
import { scheduleFlow } from '../flows/schedule';
import { scopeFlow } from '../flows/scope';
import { setUpFlow } from '../flows/set-up';
import { writeFindingFlow } from '../flows/write-finding';
import { actionItemsModule } from '../modules/action-items';
import { assessmentsModule } from '../modules/assessments';
import { assetsModule } from '../modules/assets';
import { authModule } from '../modules/auth';
import { catalogueModule } from '../modules/catalogue';
import { chatModule } from '../modules/chat';
import { checksModule } from '../modules/checks';
import { customersModule } from '../modules/customers';
import { findingsModule } from '../modules/findings';
import { firmModule } from '../modules/firm';
import { projectsModule } from '../modules/projects';
import { quotesModule } from '../modules/quotes';
import { reportsModule } from '../modules/reports';
import { scansModule } from '../modules/scans';
import { subscriptionsModule } from '../modules/subscriptions';
import { uploadsModule } from '../modules/uploads';
import { usersModule } from '../modules/users';
import { vendorsModule } from '../modules/vendors';
import { viewsModule } from '../modules/views';
import { openApiRoute } from '../platform/http/api';
import type { Module } from '../platform/module';

/** Everything that a portal is made of, in alphabetical order. */
export const MODULES: Module[] = [
  { routes: [openApiRoute] },
  actionItemsModule,
  assessmentsModule,
  assetsModule,
  authModule,
  catalogueModule,
  chatModule,
  checksModule,
  convertFlow,
  customersModule,
  deliverFlow,
  findingsModule,
  firmModule,
  inviteFlow,
  projectsModule,
  promoteFlow,
  quotesModule,
  reportsModule,
  scansModule,
  scheduleFlow,
  scopeFlow,
  setUpFlow,
  subscriptionsModule,
  uploadsModule,
  usersModule,
  vendorsModule,
  viewsModule,
  writeFindingFlow,
];
