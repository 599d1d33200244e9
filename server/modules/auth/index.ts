import type { Module } from '../../platform/module';
import { accountRoutes } from './account-routes';
import { companyRoutes } from './company-routes';
import { factorRoutes } from './factor-routes';
import { eraseOldFactors } from './factors';
import { removeOldFailures } from './guessing';
import { mailInvitation } from './invitations';
import { forgetOldDevices } from './known-devices';
import { removeOldLinks } from './links';
import { recoveryRoutes } from './recovery-routes';
import { authRoutes } from './routes';
import { securityMailJobs } from './security-mail';
import { removeOldSessions } from './sessions';
import { ssoRoutes } from './sso/routes';
import { serveSaml } from './sso/saml-endpoints';
import { dropPurgedProvider, mailSsoLink } from './sso/setup';

export { OWN_ACCOUNT } from './account-routes';
export { acceptInvitation, giveSignIn, type Activate } from './activation';
export { issueToken, revokeTokensOfUser, TOKEN_PREFIX } from './api-tokens';
export { FOR_ADMINS } from './company-routes';
export { deleteSignIn } from './credentials';
export { describeSession } from './describe-session';
export { limitMail } from './guessing';
export { customerToComplete, issueInvitation, notOpen, openInvitation, reissueInvitation } from './invitations';
export { issueLink, spendLink } from './links';
export { passOnPasskeyRule } from './passkey-rule';
export { hashPassword } from './passwords';
export { erasePeople, findPerson, lockPerson, membershipsOf, savePerson } from './people';
export { dropSecondFactor, issueResetUrl } from './recovery';
export { appFactor, codeAt, newTotpSecret, STEP_MS, stepAt } from './second-factor';
export { authenticate, setSessionCookie, signOutUser } from './sessions';
export { finishSso } from './sso/finish';
export { asConfirmed, confirmPerson } from './confirmation';

export default {
  routes: [...authRoutes, ...recoveryRoutes, ...accountRoutes, ...factorRoutes, ...companyRoutes, ...ssoRoutes],
  jobs: [mailInvitation, mailSsoLink, dropPurgedProvider, ...securityMailJobs],
  routines: [removeOldSessions, removeOldFailures, removeOldLinks, forgetOldDevices, eraseOldFactors],
  attach: serveSaml,
} satisfies Module;
