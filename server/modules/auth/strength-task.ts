import type { ChildTask } from '../../platform/children';

/** zxcvbn's score, 0 to 4. A long password takes it long enough to stall other requests. */
export const strengthTask: ChildTask<{ password: string; ownWords: string[] }, number> = {
  entry: 'modules/auth/strength.child',
};
