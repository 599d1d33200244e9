import { readFile } from 'node:fs/promises';
import Bowser from 'bowser';
import { desc, eq, type SQL } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { Reader, type CityResponse } from 'mmdb-lib';
import { t } from '@contract/i18n';
import type { Device, DeviceLocation } from '@contract/schemas/account';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { sessions, type SessionRow } from '../../schema/users';
import { currentSession, endSessions, isAlive } from './sessions';

/** A company's provider must not learn of the person's sign-ins to other companies, nor end them. */
async function withinReach(context: Context, request: FastifyRequest): Promise<SQL> {
  const { personId, ssoUserId } = await currentSession(context, request);
  return ssoUserId ? eq(sessions.userId, ssoUserId) : eq(sessions.personId, personId);
}

async function ownSessions(context: Context, request: FastifyRequest): Promise<SessionRow[]> {
  const all = await context.db
    .select()
    .from(sessions)
    .where(await withinReach(context, request))
    .orderBy(desc(sessions.lastActiveAt));
  return all.filter((session) => session.userId && isAlive(session, context.now));
}

export function deviceName(userAgent?: string | null): string {
  const { browser, os } = Bowser.parse(userAgent || 'unknown');
  if (browser.name && os.name) return t('{browser} on {system}', { browser: browser.name, system: os.name });
  return browser.name || os.name || t('Unknown device');
}

export async function listDevices(context: Context, request: FastifyRequest): Promise<Device[]> {
  const current = await currentSession(context, request);
  return (await ownSessions(context, request)).map(({ id, createdAt, lastActiveAt, ip, userAgent }) => ({
    ...{ id, createdAt, lastActiveAt, ip },
    device: deviceName(userAgent),
    isCurrent: id === current.id,
  }));
}

/** Read for each call: the file is large, is seldom needed, and is replaced while the portal runs. */
async function openGeoIp({ runtime: { config, log } }: Context): Promise<Reader<CityResponse> | undefined> {
  try {
    return config.geoIpFile ? new Reader<CityResponse>(await readFile(config.geoIpFile)) : undefined;
  } catch (error) {
    log.warn({ err: error }, 'GEOIP_FILE cannot be read');
    return undefined;
  }
}

export async function locateDevices(context: Context, request: FastifyRequest): Promise<DeviceLocation[]> {
  const places = await openGeoIp(context);
  return (await ownSessions(context, request)).map(({ id, ip }) => {
    const found = ip && ipaddr.isValid(ip) ? places?.get(ipaddr.process(ip).toString()) : undefined;
    const place = [found?.city?.names.en, found?.country?.names.en].filter(Boolean).join(', ');
    return { sessionId: id, ip, place: place || null };
  });
}

export async function signOutDevice(work: Work, request: FastifyRequest, id: string): Promise<void> {
  const ended = await endSessions(work, allOf(eq(sessions.id, id), await withinReach(work, request)));
  if (ended === 0) throw notFound('sign-in');
}
