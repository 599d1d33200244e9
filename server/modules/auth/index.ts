import type { Module } from '../../platform/module';
import { accountRoutes } from './account-routes';
import { removeOldFailures } from './guessing';
import { mailInvitation } from './invitations';
import { forgetOldDevices } from './known-devices';
import { removeOldLinks } from './links';
import { recoveryRoutes } from './recovery-routes';
import { authRoutes } from './routes';
import { securityMailJobs } from './security-mail';
import { removeOldSessions } from './sessions';
import { ssoRoutes } from './sso/routes';
import { dropPurgedProvider, mailSsoLink } from './sso/setup';

export { OWN_ACCOUNT } from './account-routes';
export { activateUser } from './activation';
export { deleteSignIn } from './credentials';
export { describeSession } from './describe-session';
export { limitMail } from './guessing';
export { customerToComplete, issueInvitation, openInvitation, reissueInvitation } from './invitations';
export { issueLink, spendLink } from './links';
export { hashPassword } from './passwords';
export { erasePeople, findPerson, lockPerson, membershipsOf, savePerson } from './people';
export { dropSecondFactor, issueResetUrl } from './recovery';
export { codeAt, newTotpSecret, STEP_MS, stepAt } from './second-factor';
export { authenticate, signOutUser } from './sessions';
export { asConfirmed, confirmPassword } from './sign-in';

export const authModule: Module = {
  routes: [...authRoutes, ...recoveryRoutes, ...accountRoutes, ...ssoRoutes],
  jobs: [mailInvitation, mailSsoLink, dropPurgedProvider, ...securityMailJobs],
  routines: [removeOldSessions, removeOldFailures, removeOldLinks, forgetOldDevices],
};
