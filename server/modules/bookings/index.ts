import { bookingCalls } from '@contract/calls/bookings';
import { TEAM } from '@contract/roles';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { availabilityFor } from './availability';
import { feedRoutes, revokeFeedOnLockdown } from './feed';
import { releaseEndedHolds } from './holds';
import { mailBookings } from './notices';
import { patternRoutes } from './patterns';
import { bookingResource } from './resource';

export { availabilityFor, clashesOf } from './availability';
export {
  handOverBookings,
  insertBooking,
  saveBooking,
  deleteBooking,
  lockCalendar,
  releaseBookings,
  requireEngineers,
  testersOf,
  testingSpan,
} from './commands';
export { bookTesting, planTesting, type TestingPlan } from './testing';
export { moveHolds, OPEN_QUOTE_STATUSES, releaseHolds } from './holds';
export { setWorkPattern } from './patterns';
export { canTest, daysOfStints, ENGINEERS, loadRoster, shareOf, supplyOf, type Engineer, type Workday } from './roster';
export { suggest } from './suggestions';
export { bookingResource };

export default {
  jobs: [mailBookings, releaseEndedHolds, revokeFeedOnLockdown],
  routes: [
    ...resourceRoutes(bookingResource),
    ...feedRoutes,
    ...patternRoutes,
    read(
      bookingCalls['GET /availability'],
      {
        roles: TEAM,
      },
      async ({ context, query }) => ({ engineers: await availabilityFor(context, query) }),
    ),
  ],
} satisfies Module;
