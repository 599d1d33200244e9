import { factorCalls } from '@contract/calls/factors';
import { brandingFor } from '../../access/firm';
import { employerOf } from '../../access/users';
import { command, erasure, post, read, type Route } from '../../platform/http/route';
import { OWN_ACCOUNT } from './account-routes';
import { describeConfirmation, showFactor } from './confirmation';
import { addPasskey, removeFactor } from './credentials';
import { factorsOf } from './factors';
import { openInvitation } from './invitations';
import { optionsToMake, optionsToShow } from './passkeys';
import { loadPerson } from './people';
import { setSessionCookie } from './sessions';
import { signInWithNewPasskey, signInWithPasskey, userAwaitingPasskey } from './sign-in';

const ANYONE = { roles: 'anyone' } as const;

export const factorRoutes: Route[] = [
  post(factorCalls['POST /auth/passkey/start'], ANYONE, async ({ context, request }) => ({
    options: await optionsToShow(context, request),
  })),
  post(factorCalls['POST /auth/passkey'], ANYONE, async ({ context, request, response, body }) => {
    setSessionCookie(
      context.runtime.config,
      response,
      await signInWithPasskey(context, { request, response }, body.passkey),
    );
    return {};
  }),
  post(factorCalls['POST /auth/passkey/new'], ANYONE, async ({ context, request, body: { invitation } }) => {
    const { actor, db } = context;
    const own = actor.sessionId ? { ...employerOf(actor), personId: actor.personId } : undefined;
    const user = invitation
      ? (await openInvitation(context, invitation)).user
      : (own ?? (await userAwaitingPasskey(context, request)));
    const [person, { displayName }] = [await loadPerson(context, user.personId), await brandingFor(db, user)];
    return { options: await optionsToMake(context, request, person, displayName) };
  }),
  command(factorCalls['POST /auth/passkey/enrol'], ANYONE, async ({ work, request, response, body }) => {
    setSessionCookie(
      work.runtime.config,
      response,
      await signInWithNewPasskey(work, { request, response }, body.passkey),
    );
    return {};
  }),

  read(factorCalls['GET /users/me/factors'], OWN_ACCOUNT, async ({ context }) => ({
    factors: await factorsOf(context, context.actor.personId),
  })),
  post(factorCalls['POST /users/me/passkeys'], OWN_ACCOUNT, ({ context, request, body }) =>
    addPasskey(context, request, body).then(() => ({})),
  ),
  erasure(factorCalls['DELETE /users/me/factors/:id'], OWN_ACCOUNT, ({ context, params, body }) =>
    removeFactor(context, params.id, body.password).then(() => ({})),
  ),
  read(factorCalls['GET /users/me/confirmation'], { ...OWN_ACCOUNT, isBackground: true }, ({ context }) =>
    describeConfirmation(context),
  ),
  post(factorCalls['POST /users/me/confirmation'], OWN_ACCOUNT, ({ context, request, body }) =>
    showFactor(context, request, body).then(() => describeConfirmation(context)),
  ),
];
