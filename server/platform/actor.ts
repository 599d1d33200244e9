import type { CalendarDate } from '@contract/dates';
import type { AccountType, Role } from '@contract/roles';

/** Who is acting: one person, as a member of one company. */
export interface Actor {
  userId: string;
  personId: string;
  name: string;
  accountType: AccountType;
  /** The firm, the vendor or the customer. */
  companyId: string;
  roles: readonly Role[];
  /** False for a customer's user whom a seller invited, until someone confirms them. */
  confirmed: boolean;
  /** The firm's date, against which places on a team run out. */
  today: CalendarDate;
  /** Set when they call with a cookie. */
  sessionId?: string;
  /** Set when they call with an API token. */
  tokenAccess?: 'read' | 'full';
}

const NO_ID = '00000000-0000-0000-0000-000000000000';
const NOBODY = { userId: NO_ID, personId: NO_ID, companyId: NO_ID };

/** Someone who has not signed in. No scope holds a row for them. */
export function visitor(today: CalendarDate): Actor {
  return { ...NOBODY, name: 'Visitor', accountType: 'customer', roles: [], confirmed: false, today };
}

/** The portal itself, in a job or at start-up. */
export function systemActor(today: CalendarDate): Actor {
  return { ...NOBODY, name: 'Sallyport', accountType: 'staff', roles: ['admin'], confirmed: true, today };
}

/** The user to name in a row, if a user it was. */
export function userIdOf(actor: Actor): string | null {
  return actor.userId === NO_ID ? null : actor.userId;
}
