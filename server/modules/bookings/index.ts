import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { Availability, Period } from '@contract/schemas/bookings';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { availabilityFor } from './availability';
import { feedRoutes, revokeFeedOnLockdown } from './feed';
import { bookingResource } from './resource';

export { availabilityFor, clashesOf } from './availability';
export {
  bookTesting,
  deleteBooking,
  lockCalendar,
  releaseBookings,
  requireEngineers,
  testersOf,
  testingSpan,
} from './commands';
export { bookingResource };

export const bookingsModule: Module = {
  jobs: [revokeFeedOnLockdown],
  routes: [
    ...resourceRoutes(bookingResource),
    ...feedRoutes,
    read(
      '/availability',
      {
        summary: 'The engineers, each with what would clash with booking them for a period',
        roles: TEAM,
        query: Period,
        reply: { engineers: z.array(Availability) },
      },
      async ({ context, query }) => ({ engineers: await availabilityFor(context, query) }),
    ),
  ],
};
