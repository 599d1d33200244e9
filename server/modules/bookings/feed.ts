import { eq, gte } from 'drizzle-orm';
import ical, { ICalEventStatus } from 'ical-generator';
import { bookingCalls } from '@contract/calls/bookings';
import { addDays } from '@contract/dates';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { CalendarFeed, FeedSettings, type Booking } from '@contract/schemas/bookings';
import { valueLabel } from '@contract/words/values';
import { hasAccess, loadActor } from '../../access/actors';
import { loadFirm } from '../../access/firm';
import { contextFor, type Context, type Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { command, read, removal, type Route } from '../../platform/http/route';
import type { Job } from '../../platform/jobs/job';
import { hashToken, randomToken } from '../../platform/secrets';
import { bookings } from '../../schema/assessments';
import { calendarFeeds } from '../../schema/calendar-feeds';
import { users } from '../../schema/users';
import { bookingResource } from './resource';

const DAYS_OF_HISTORY = 90;

async function ownFeed({ db, actor }: Context): Promise<typeof calendarFeeds.$inferSelect | undefined> {
  return (await db.select().from(calendarFeeds).where(eq(calendarFeeds.userId, actor.userId)))[0];
}

async function saveFeed(work: Work, settings: FeedSettings): Promise<CalendarFeed> {
  const { userId } = work.actor;
  const before = await ownFeed(work);
  const token = randomToken();
  const kept = settings.renew ? undefined : before?.tokenHash;
  const feed = {
    tokenHash: kept ?? hashToken(token),
    showCustomers: settings.showCustomers ?? before?.showCustomers ?? false,
  };
  await work.db
    .insert(calendarFeeds)
    .values({ ...feed, userId })
    .onConflictDoUpdate({ target: calendarFeeds.userId, set: feed });
  await work.record(`user.calendar-feed-${kept ? 'changed' : 'made'}`, { id: userId });
  return { ...feed, url: kept ? undefined : `/api/calendar.ics?token=${token}` };
}

async function revokeFeed(work: Work, userId: string): Promise<void> {
  const revoked = await work.db.delete(calendarFeeds).where(eq(calendarFeeds.userId, userId)).returning();
  if (revoked.length > 0) await work.record('user.calendar-feed-revoked', { id: userId });
}

/** An intruder may have made the link. */
export const revokeFeedOnLockdown: Job = {
  name: 'revoke-calendar-feed',
  lane: 'general',
  on: ['person.locked-down', 'person.password-reset', 'person.second-factor-reset', 'person.recovered'],
  run: (context, { id }) =>
    context.transact(async (work) => {
      for (const user of await work.db.select().from(users).where(eq(users.personId, id)))
        await revokeFeed(work, user.id);
    }),
};

/** It is read as its owner, so it loses whatever they do. */
async function renderFeed(context: Context, token: string): Promise<string> {
  const { db, runtime, actor, now } = context;
  const [feed] = await db
    .select({ owner: users, showCustomers: calendarFeeds.showCustomers })
    .from(calendarFeeds)
    .innerJoin(users, eq(users.id, calendarFeeds.userId))
    .where(eq(calendarFeeds.tokenHash, hashToken(token)));
  if (!feed || !hasAccess(feed.owner, actor.today)) throw notFound('calendar');
  const own = (await bookingResource.find(
    contextFor(runtime, await loadActor(context, feed.owner.id)),
    allOf(eq(bookings.userId, feed.owner.id), gte(bookings.endsOn, addDays(actor.today, -DAYS_OF_HISTORY))),
  )) as Booking[];

  const calendar = ical({ name: (await loadFirm(db)).name, prodId: '//Sallyport//Bookings//EN', ttl: 3600 });
  for (const { id, version, kind, startsOn, endsOn, isHalfDay, customer, assessment } of own) {
    // An assessment's name often gives its customer away, so neither is shown without the other.
    const subject = feed.showCustomers && customer && assessment ? `: ${customer.name}, ${assessment.name}` : '';
    calendar.createEvent({
      ...{ id, sequence: version, stamp: now, allDay: true },
      start: `${startsOn}T00:00:00Z`,
      // An all-day event ends on the day after its last.
      end: `${addDays(endsOn, 1)}T00:00:00Z`,
      status: kind === 'tentative' ? ICalEventStatus.TENTATIVE : null,
      summary: valueLabel(kind) + (isHalfDay ? ` ${t('(half days)')}` : '') + subject.replace(/\p{Cc}/gu, ' '),
      url: assessment && `${runtime.config.publicUrl}/app/assessments/${assessment.id}`,
    });
  }
  return `${calendar.toString()}\r\n`;
}

export const feedRoutes: Route[] = [
  read(
    bookingCalls['GET /calendarfeed'],
    {
      roles: TEAM,
      needsSignIn: true,
    },
    async ({ context }) => ({ feed: (await ownFeed(context)) ?? null }),
  ),
  command(
    bookingCalls['POST /calendarfeed'],
    {
      needsSignIn: true,
      roles: TEAM,
    },
    async ({ work, body }) => ({ feed: await saveFeed(work, body) }),
  ),
  removal(bookingCalls['DELETE /calendarfeed'], { roles: TEAM }, async ({ work }) => {
    await revokeFeed(work, work.actor.userId);
    return {};
  }),
  read(
    bookingCalls['GET /calendar.ics'],
    {
      roles: 'anyone',
    },
    async ({ context, query, response }) => {
      const feed = await renderFeed(context, query.token);
      await response.type('text/calendar; charset=utf-8').send(feed);
    },
  ),
];
