import { DAY_MS } from '@contract/constants';
import type { TestPortal } from './portal';

/** Moves the clock to noon on a day. Sign-ins from before have then run out. */
export const goTo = ({ clock }: TestPortal, day: string) =>
  clock.advance(Date.parse(day) + DAY_MS / 2 - Date.parse(clock.now()));

/** A new engineer with a working pattern. */
export async function hire({ as, make }: TestPortal, pattern: object = {}) {
  const user = await make.user('/users', ['engineer']);
  await (await as('manager')).must(`/users/${user.id}/workpattern`, pattern);
  return user;
}
