import { eq } from 'drizzle-orm';
import { authCalls } from '@contract/calls/auth';
import { t } from '@contract/i18n';
import { SignUpBody } from '@contract/schemas/auth';
import { loadActor } from '../../access/actors';
import { loadFirm } from '../../access/firm';
import { customerToComplete, limitMail, openInvitation } from '../../modules/auth';
import { customerResource } from '../../modules/customers';
import { systemActor } from '../../platform/actor';
import { workAs, type Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { vendors } from '../../schema/companies';
import { invite } from './invite-user';

/** The same happens whether or not the address has an account: a new prospect, and an invitation to it. */
async function signUp(visit: Work, { name, email, companyName }: SignUpBody): Promise<void> {
  if (!(await loadFirm(visit.db)).settings.selfSignUp) throw forbidden(t('This portal is by invitation only.'));
  await limitMail(visit, email);
  const work = workAs(visit, systemActor(visit.actor.today));
  const house = theRow(await work.db.select().from(vendors).where(eq(vendors.isHouse, true)));
  const customer = await customerResource.insert(
    work,
    { name: companyName, vendorId: house.id, contactName: name, contactEmail: email },
    'signed-up',
  );
  await invite(work, { accountType: 'customer', customerId: customer.id }, { name, email, roles: ['customer-admin'] });
}

export const signUpFlow: Module = {
  routes: [
    command(authCalls['POST /auth/signup'], { roles: 'anyone' }, ({ work, body }) =>
      signUp(work, body).then(() => ({})),
    ),
    command(
      authCalls['POST /auth/activate/customer'],
      {
        roles: 'anyone',
      },
      async ({ work, body: { token, ...details } }) => {
        const { user } = await openInvitation(work, token);
        const customer = await customerToComplete(work, user);
        if (!customer) throw forbidden(t('Only a company’s first admin completes its details.'));
        return {
          customer: await customerResource.save(
            workAs(work, await loadActor(work, user.id)),
            customer,
            details,
            'updated',
          ),
        };
      },
    ),
  ],
};
