import { accountCalls } from '@contract/calls/account';
import { ROLES } from '@contract/roles';
import { loadActor } from '../../access/actors';
import { workAs, type Context } from '../../platform/context';
import { notFound } from '../../platform/errors';
import { command, post, read, removal, type Route } from '../../platform/http/route';
import { receivePicture, sendPicture } from '../../platform/pictures/pictures';
import { issueToken, listTokens, revokeOwnToken } from './api-tokens';
import {
  askForAddress,
  changePassword,
  offerAuthenticator,
  renewRecoveryCodes,
  takeAuthenticator,
} from './credentials';
import { describeSession } from './describe-session';
import { listDevices, locateDevices, signOutDevice } from './devices';
import { activeUser, loadPerson, lockPerson, savePerson } from './people';
import { switchSession } from './sessions';
import { asConfirmed, confirmPerson } from './confirmation';

/** A person's own account is theirs whatever their role, confirmed or not. */
export const OWN_ACCOUNT = { roles: ROLES, openToUnconfirmed: true, needsSignIn: true } as const;
const withCodes = { ...OWN_ACCOUNT };

async function setPicture(context: Context, pictureKey: string | null): Promise<void> {
  await context.transact(async (work) => {
    const person = await lockPerson(work, work.actor.personId);
    await savePerson(work, person, { pictureKey }, 'updated');
    if (person.pictureKey) await work.runtime.files.remove(person.pictureKey);
  });
}

export const accountRoutes: Route[] = [
  post(accountCalls['POST /users/me/password'], { ...OWN_ACCOUNT }, ({ context, request, body }) =>
    changePassword(context, request, body).then(() => ({})),
  ),
  post(accountCalls['POST /users/me/email'], { ...OWN_ACCOUNT }, ({ context, body }) =>
    askForAddress(context, body).then(() => ({})),
  ),
  read(
    accountCalls['GET /users/me/mfa'],
    {
      ...OWN_ACCOUNT,
    },
    ({ context, request }) => offerAuthenticator(context, request),
  ),
  post(accountCalls['POST /users/me/mfa'], { ...withCodes }, async ({ context, request, body }) => ({
    codes: await takeAuthenticator(context, request, body),
  })),
  post(accountCalls['POST /users/me/mfa/codes'], { ...withCodes }, async ({ context, body }) => ({
    codes: await renewRecoveryCodes(context, body.password),
  })),

  read(accountCalls['GET /users/me/sessions'], { ...OWN_ACCOUNT }, async ({ context, request }) => ({
    sessions: await listDevices(context, request),
  })),
  read(accountCalls['GET /users/me/sessions/locations'], { ...OWN_ACCOUNT }, async ({ context, request }) => ({
    locations: await locateDevices(context, request),
  })),
  removal(accountCalls['DELETE /users/me/sessions/:id'], { ...OWN_ACCOUNT }, ({ work, request, params }) =>
    signOutDevice(work, request, params.id).then(() => ({})),
  ),

  read(accountCalls['GET /users/me/tokens'], { ...OWN_ACCOUNT }, async ({ context }) => ({
    tokens: await listTokens(context),
  })),
  post(
    accountCalls['POST /users/me/tokens'],
    {
      ...OWN_ACCOUNT,
    },
    async ({ context, body }) =>
      asConfirmed(context, await confirmPerson(context, body.password), (work) => issueToken(work, body)),
  ),
  removal(accountCalls['DELETE /users/me/tokens/:id'], { ...OWN_ACCOUNT }, ({ work, params }) =>
    revokeOwnToken(work, params.id).then(() => ({})),
  ),

  command(accountCalls['POST /users/me/switch'], { ...OWN_ACCOUNT }, async ({ work, request, body }) => {
    const user = await activeUser(work, work.actor.personId, body.userId);
    if (!user) throw notFound('user');
    const actor = await loadActor(work, user.id);
    await switchSession(work, request, user, actor);
    return describeSession(workAs(work, actor), request);
  }),

  read(accountCalls['GET /users/me/picture'], { ...OWN_ACCOUNT }, async ({ context, response }) => {
    const { pictureKey } = await loadPerson(context, context.actor.personId);
    if (!pictureKey) throw notFound('picture');
    await sendPicture(context, response, pictureKey);
  }),
  post(accountCalls['POST /users/me/picture'], { ...OWN_ACCOUNT }, ({ context, request }) =>
    receivePicture(context, request, 'portrait', setPicture).then(() => ({})),
  ),
  removal(accountCalls['DELETE /users/me/picture'], { ...OWN_ACCOUNT }, ({ work }) =>
    setPicture(work, null).then(() => ({})),
  ),
];
