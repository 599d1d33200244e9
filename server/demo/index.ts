import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { DemoAccount } from '@contract/schemas/auth';
import { codeAt, STEP_MS, stepAt } from '../modules/auth';
import { theRow } from '../platform/database/sql';
import { notFound, tooFast } from '../platform/errors';
import { post, read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { companyOfUser, people, users } from '../schema/users';
import { readAccounts } from './accounts';

export { ACCOUNTS_FILE } from './accounts';
export { seedDemo } from './seed';

/** What the demo's sign-in page needs. A real portal has neither route. */
export const demoModule: Module = {
  routes: [
    read(
      '/demo/accounts',
      { summary: "The demo's accounts", roles: 'anyone', reply: { accounts: z.array(DemoAccount) } },
      async ({ context }) => {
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
      },
    ),
    post(
      '/demo/code',
      {
        summary: "The next unused code of one of the demo's accounts",
        roles: 'anyone',
        body: z.object({ email: z.string() }),
        reply: { code: z.string() },
      },
      async ({ context: { db, now, runtime }, body }) => {
        const account = (await readAccounts(runtime.config)).find(({ email }) => email === body.email);
        if (!account) throw notFound('account');
        const { totpStep } = theRow(await db.select().from(people).where(eq(people.email, account.email)));
        const step = Math.max(stepAt(now), totpStep + 1);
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
