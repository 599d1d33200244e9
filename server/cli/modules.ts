import { addWorkFlow } from '../flows/add-work';
import { arrangeReportFlow } from '../flows/arrange-report';
import { bookFlow } from '../flows/book';
import { brandFlow } from '../flows/brand';
import { convertFlow } from '../flows/convert';
import { dashboardFlow } from '../flows/dashboard';
import { deleteCompanyFlow } from '../flows/delete-company';
import { deliverFlow } from '../flows/deliver';
import { editImageFlow } from '../flows/edit-image';
import { finishFlow } from '../flows/finish';
import { importScanFlow } from '../flows/import-scan';
import { importFindingsFlow } from '../flows/import-findings';
import { inviteFlow } from '../flows/invite';
import { manageUsersFlow } from '../flows/manage-users';
import { ownAccountFlow } from '../flows/own-account';
import { ownCompanyFlow } from '../flows/own-company';
import { moveCustomerFlow } from '../flows/move-customer';
import { promoteFlow } from '../flows/promote';
import { publishUpdateFlow } from '../flows/publish-update';
import { retestClosedTicketFlow } from '../flows/retest-closed-ticket';
import { scheduleFlow } from '../flows/schedule';
import { scopeFlow } from '../flows/scope';
import { setUpFlow } from '../flows/set-up';
import { workBoardFlow } from '../flows/work-board';
import { removeUserFlow } from '../flows/remove-user';
import { signUpFlow } from '../flows/sign-up';
import { writeFindingFlow } from '../flows/write-finding';
import { actionItemsModule } from '../modules/action-items';
import { aiModule } from '../modules/ai';
import { alertsModule } from '../modules/alerts';
import { assessmentsModule } from '../modules/assessments';
import { assetsModule } from '../modules/assets';
import { authModule } from '../modules/auth';
import { bookingsModule } from '../modules/bookings';
import { catalogueModule } from '../modules/catalogue';
import { chatModule } from '../modules/chat';
import { checksModule } from '../modules/checks';
import { commentsModule } from '../modules/comments';
import { credentialsModule } from '../modules/credentials';
import { customersModule } from '../modules/customers';
import { deskModule } from '../modules/desk';
import { findingsModule } from '../modules/findings';
import { firmModule } from '../modules/firm';
import { integrationsModule } from '../modules/integrations';
import { projectsModule } from '../modules/projects';
import { quotesModule } from '../modules/quotes';
import { reportsModule } from '../modules/reports';
import { scansModule } from '../modules/scans';
import { statusUpdatesModule } from '../modules/status-updates';
import { subscriptionsModule } from '../modules/subscriptions';
import { templatesModule } from '../modules/templates';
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
  addWorkFlow,
  aiModule,
  alertsModule,
  arrangeReportFlow,
  assessmentsModule,
  assetsModule,
  authModule,
  bookFlow,
  bookingsModule,
  brandFlow,
  catalogueModule,
  chatModule,
  checksModule,
  commentsModule,
  convertFlow,
  credentialsModule,
  customersModule,
  dashboardFlow,
  deleteCompanyFlow,
  deliverFlow,
  deskModule,
  editImageFlow,
  findingsModule,
  finishFlow,
  firmModule,
  importScanFlow,
  importFindingsFlow,
  integrationsModule,
  inviteFlow,
  manageUsersFlow,
  ownAccountFlow,
  ownCompanyFlow,
  moveCustomerFlow,
  projectsModule,
  promoteFlow,
  publishUpdateFlow,
  quotesModule,
  removeUserFlow,
  reportsModule,
  retestClosedTicketFlow,
  scansModule,
  scheduleFlow,
  scopeFlow,
  setUpFlow,
  statusUpdatesModule,
  signUpFlow,
  subscriptionsModule,
  templatesModule,
  uploadsModule,
  usersModule,
  vendorsModule,
  viewsModule,
  workBoardFlow,
  writeFindingFlow,
];
