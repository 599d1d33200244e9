import { eq } from 'drizzle-orm';
import { demoCalls } from '@contract/calls/demo';
import { codeAt, STEP_MS, stepAt } from '../modules/auth';
import { allOf, among } from '../platform/database/sql';
import { notFound, tooFast } from '../platform/errors';
import { post, read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { companyOfUser, factors, people, users } from '../schema/users';
import { readAccounts } from './accounts';

export { ACCOUNTS_FILE } from './accounts';
export { openEarly } from './first-start';
export { fillDemo, foundDemo, isUnfinishedDemo } from './making';

/** What the demo's sign-in page needs. A real portal has neither route. */
export const demoModule: Module = {
  routes: [
    read(demoCalls['GET /demo/accounts'], { roles: 'anyone' }, async ({ context }) => {
      const members = await context.db
        .select({ email: people.email, name: users.name, roles: users.roles, company: companyOfUser })
        .from(users)
        .innerJoin(people, eq(people.id, users.personId))
        .orderBy(users.createdAt);
      const accounts = (await readAccounts(context.runtime.config)).flatMap((account) => {
        const member = members.find(({ email }) => email === account.email);
        return member ? { ...account, ...member, companyName: member.company.name } : [];
      });
      return { accounts };
    }),
    post(
      demoCalls['POST /demo/code'],
      {
        roles: 'anyone',
      },
      async ({ context: { db, now, runtime }, body }) => {
        const account = (await readAccounts(runtime.config)).find(({ email }) => email === body.email);
        if (!account) throw notFound('account');
        const theirs = among(factors.personId, people.id, eq(people.email, account.email));
        const [app] = await db
          .select()
          .from(factors)
          .where(allOf(theirs, eq(factors.kind, 'app')))
          .orderBy(factors.createdAt);
        const step = Math.max(stepAt(now), (app?.counter ?? 0) + 1);
        if (step > stepAt(now) + 1)
          throw tooFast(
            'Each code works once. The next is due within 30 seconds.',
            STEP_MS - (Date.parse(now) % STEP_MS),
          );
        return { code: codeAt(account.totpSecret, step) };
      },
    ),
  ],
};
