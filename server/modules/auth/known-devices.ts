import { eq, lt } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { hashToken, randomToken } from '../../platform/secrets';
import { knownDevices, people } from '../../schema/users';
import { readCookie, writeCookie, type Exchange } from './cookies';

// A device's cookie signs nobody in. It spares its owner a stranger's failed guesses, and the mail about a new device.

const KNOWN_FOR_MS = 365 * DAY_MS;

export async function isKnownDevice(
  { db, runtime }: Context,
  request: FastifyRequest,
  email: string,
): Promise<boolean> {
  const tokenHash = hashToken(readCookie(runtime.config, request, 'device') ?? '');
  const isTheirs = among(knownDevices.personId, people.id, eq(people.email, email));
  return (await db.$count(knownDevices, allOf(eq(knownDevices.tokenHash, tokenHash), isTheirs))) > 0;
}

/** Says whether the device is new to this person. */
export async function rememberDevice(work: Work, { request, response }: Exchange, personId: string): Promise<boolean> {
  const { db, runtime, now } = work;
  const token = randomToken();
  // The cookie is replaced each time, for everyone who shares the browser, so a copy of it does not last.
  const sharers = await db
    .update(knownDevices)
    .set({ tokenHash: hashToken(token) })
    .where(eq(knownDevices.tokenHash, hashToken(readCookie(runtime.config, request, 'device') ?? '')))
    .returning();
  await db
    .insert(knownDevices)
    .values({ personId, tokenHash: hashToken(token), lastSeenAt: now })
    .onConflictDoUpdate({ target: [knownDevices.tokenHash, knownDevices.personId], set: { lastSeenAt: now } });
  writeCookie(runtime.config, response, 'device', token, KNOWN_FOR_MS / 1000);
  return !sharers.some((device) => device.personId === personId);
}

export async function forgetDevices({ db }: Work, personId: string): Promise<void> {
  await db.delete(knownDevices).where(eq(knownDevices.personId, personId));
}

export const forgetOldDevices: Routine = {
  name: 'forget-old-devices',
  async run({ db, now }) {
    await db.delete(knownDevices).where(lt(knownDevices.lastSeenAt, addMilliseconds(now, -KNOWN_FOR_MS)));
  },
};
