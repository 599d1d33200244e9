import type { Module } from '../../platform/module';
import { mailInvitation } from './activation';
import { removeOldFailures } from './guessing';
import { authRoutes } from './routes';
import { removeOldSessions } from './sessions';

export { activateUser, issueInvitation } from './activation';
export { issueLink, spendLink } from './links';
export { hashPassword } from './passwords';
export { codeAt, newTotpSecret, STEP_MS, stepAt } from './second-factor';
export { authenticate } from './sessions';

export const authModule: Module = {
  routes: authRoutes,
  jobs: [mailInvitation],
  routines: [removeOldSessions, removeOldFailures],
};
