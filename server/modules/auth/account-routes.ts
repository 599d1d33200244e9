import { z } from 'zod';
import { ROLES } from '@contract/roles';
import {
  AddressChange,
  Device,
  DeviceLocation,
  PasswordChange,
  SecondFactorChange,
  WithPassword,
} from '@contract/schemas/account';
import { ApiToken, NewApiToken } from '@contract/schemas/api-tokens';
import { Session } from '@contract/schemas/auth';
import { Id } from '@contract/schemas/common';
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
  replaceAuthenticator,
} from './credentials';
import { describeSession } from './describe-session';
import { listDevices, locateDevices, signOutDevice } from './devices';
import { activeUser, loadPerson, lockPerson, savePerson } from './people';
import { switchSession } from './sessions';
import { asConfirmed, confirmPassword } from './sign-in';

/** A person's own account is theirs whatever their role, confirmed or not. */
export const OWN_ACCOUNT = { roles: ROLES, openToUnconfirmed: true, needsSignIn: true, reply: {} } as const;
const withCodes = { ...OWN_ACCOUNT, reply: { codes: z.array(z.string()) } };

async function setPicture(context: Context, pictureKey: string | null): Promise<void> {
  await context.transact(async (work) => {
    const person = await lockPerson(work, work.actor.personId);
    await savePerson(work, person, { pictureKey }, 'updated');
    if (person.pictureKey) await work.runtime.files.remove(person.pictureKey);
  });
}

export const accountRoutes: Route[] = [
  post(
    '/users/me/password',
    { ...OWN_ACCOUNT, summary: 'Change the password, and end other sign-ins', body: PasswordChange },
    ({ context, request, body }) => changePassword(context, request, body).then(() => ({})),
  ),
  post(
    '/users/me/email',
    { ...OWN_ACCOUNT, summary: 'Mail a link to a new address', body: AddressChange },
    ({ context, body }) => askForAddress(context, body).then(() => ({})),
  ),
  read(
    '/users/me/mfa',
    {
      ...OWN_ACCOUNT,
      summary: 'A new, pending authenticator key',
      reply: { secret: z.string(), otpauthUrl: z.string() },
    },
    ({ context, request }) => offerAuthenticator(context, request),
  ),
  post(
    '/users/me/mfa',
    { ...withCodes, summary: 'Change to the pending authenticator key', body: SecondFactorChange },
    async ({ context, request, body }) => ({ codes: await replaceAuthenticator(context, request, body) }),
  ),
  post(
    '/users/me/mfa/codes',
    { ...withCodes, summary: 'Replace the recovery codes', body: WithPassword },
    async ({ context, body }) => ({ codes: await renewRecoveryCodes(context, body.password) }),
  ),

  read(
    '/users/me/sessions',
    { ...OWN_ACCOUNT, summary: 'The devices that are signed in', reply: { sessions: z.array(Device) } },
    async ({ context, request }) => ({ sessions: await listDevices(context, request) }),
  ),
  read(
    '/users/me/sessions/locations',
    { ...OWN_ACCOUNT, summary: 'Where those devices are', reply: { locations: z.array(DeviceLocation) } },
    async ({ context, request }) => ({ locations: await locateDevices(context, request) }),
  ),
  removal('/users/me/sessions/:id', { ...OWN_ACCOUNT, summary: 'Sign one device out' }, ({ work, request, params }) =>
    signOutDevice(work, request, params.id).then(() => ({})),
  ),

  read(
    '/users/me/tokens',
    { ...OWN_ACCOUNT, summary: 'The own API tokens', reply: { tokens: z.array(ApiToken) } },
    async ({ context }) => ({ tokens: await listTokens(context) }),
  ),
  post(
    '/users/me/tokens',
    {
      ...OWN_ACCOUNT,
      summary: 'Make an API token. It is in this reply only.',
      body: NewApiToken,
      reply: { apiToken: ApiToken, token: z.string() },
    },
    async ({ context, body }) =>
      asConfirmed(context, await confirmPassword(context, body.password), (work) => issueToken(work, body)),
  ),
  removal('/users/me/tokens/:id', { ...OWN_ACCOUNT, summary: 'Revoke an API token' }, ({ work, params }) =>
    revokeOwnToken(work, params.id).then(() => ({})),
  ),

  command(
    '/users/me/switch',
    { ...OWN_ACCOUNT, summary: 'Act for another company', body: z.object({ userId: Id }), reply: Session.shape },
    async ({ work, request, body }) => {
      const user = await activeUser(work, work.actor.personId, body.userId);
      if (!user) throw notFound('user');
      const actor = await loadActor(work, user.id);
      await switchSession(work, request, user, actor);
      return describeSession(workAs(work, actor), request);
    },
  ),

  read(
    '/users/me/picture',
    { ...OWN_ACCOUNT, summary: 'The own picture', reply: 'raw' },
    async ({ context, response }) => {
      const { pictureKey } = await loadPerson(context, context.actor.personId);
      if (!pictureKey) throw notFound('picture');
      await sendPicture(context, response, pictureKey);
    },
  ),
  post(
    '/users/me/picture',
    { ...OWN_ACCOUNT, summary: 'Set the own picture', checkedByHandler: { multipart: true } },
    ({ context, request }) => receivePicture(context, request, 'portrait', setPicture).then(() => ({})),
  ),
  removal('/users/me/picture', { ...OWN_ACCOUNT, summary: 'Remove the own picture' }, ({ work }) =>
    setPicture(work, null).then(() => ({})),
  ),
];
