import { requestCalls } from '@contract/calls/requests';
import { requestLifecycle } from '@contract/lifecycles/requests';
import { SELLERS } from '@contract/roles';
import { customerScope } from '../../access/companies';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { servicesToAskFor } from './asking';
import { askForTest, declineRequest, inviteToAnswer, passOn, withdrawRequest } from './commands';
import { questionnaireRoutes } from './links';
import { requestMails } from './mails';
import { requestResource } from './resource';

export { handOverRequests, lockRequestFor } from './commands';
export { askForTest, requestResource };

const { moves } = requestLifecycle;

export default {
  routes: [
    ...resourceRoutes(requestResource),
    ...questionnaireRoutes,
    read(requestCalls['GET /requests/services'], { roles: ['customer-admin'] }, async ({ context }) => ({
      services: await servicesToAskFor(context),
    })),
    recordCommand(
      requestResource,
      requestCalls['POST /customers/:id/requests'],
      { roles: ['customer-admin'], subject: customerScope },
      askForTest,
    ),
    recordCommand(
      requestResource,
      requestCalls['POST /customers/:id/requests/invite'],
      { roles: SELLERS, subject: customerScope },
      inviteToAnswer,
    ),
    recordCommand(requestResource, requestCalls['POST /requests/:id/pass'], { roles: moves.passOn.who }, passOn),
    recordCommand(
      requestResource,
      requestCalls['POST /requests/:id/decline'],
      { roles: moves.decline.who },
      declineRequest,
    ),
    recordCommand(
      requestResource,
      requestCalls['POST /requests/:id/withdraw'],
      { roles: [...moves.withdraw.who, ...moves.revoke.who] },
      withdrawRequest,
    ),
  ],
  jobs: requestMails,
} satisfies Module;
