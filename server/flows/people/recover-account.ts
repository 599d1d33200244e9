import { dropSecondFactor, findPerson, issueResetUrl, membershipsOf } from '../../modules/auth';
import { userResource } from '../../modules/users';
import type { Work } from '../../platform/context';
import { StartError } from '../../platform/errors';

/** The operator's way back in. It returns a link that sets a new password and authenticator. */
export async function recoverAccount(work: Work, email: string): Promise<string> {
  const person = await findPerson(work, email.trim().toLowerCase());
  if (!person?.passwordHash) throw new StartError(`Nobody signs in as ${email}.`);
  for (const user of await membershipsOf(work, person.id)) {
    const isShutOut =
      user.status === 'locked' || (user.status === 'active' && user.endsOn !== null && user.endsOn <= work.actor.today);
    if (isShutOut && user.roles.includes('admin'))
      await userResource.save(work, user, { status: 'active', endsOn: null }, 'unlocked');
  }
  return issueResetUrl(work, await dropSecondFactor(work, person.id, 'recovered'));
}
