import { eq, gt, isNull, lt, lte, sql, type SQL } from 'drizzle-orm';
import { addDays, daysBetween, formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { REMINDER_DAYS } from '@contract/lifecycles/subscriptions';
import { vendorScope } from '../../access/companies';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { addressesOf, adminsOf, customerToMail, sellersOf } from '../../access/sales-contacts';
import type { Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import type { Job, Routine } from '../../platform/jobs/job';
import { nextTermId, subscriptions, type SubscriptionRow } from '../../schema/subscriptions';
import { users } from '../../schema/users';
import { subscriptionResource } from './resource';

function lockActive({ db }: Work, where: SQL): Promise<SubscriptionRow[]> {
  return db
    .select()
    .from(subscriptions)
    .where(allOf(eq(subscriptions.status, 'active'), where))
    .for('no key update');
}

export const followTerms: Routine = {
  name: 'follow-subscription-terms',
  run: (context) =>
    context.transact(async (work) => {
      const { today } = work.actor;
      for (const subscription of await lockActive(work, lt(subscriptions.endsOn, today))) {
        await subscriptionResource.save(work, subscription, { status: 'expired' }, 'expired');
      }
      // The latest first, so that after an outage only one goes out.
      for (const days of REMINDER_DAYS.toReversed()) {
        const isDue = allOf(
          lte(subscriptions.endsOn, addDays(today, days)),
          sql`${subscriptions.endsOn} - ${subscriptions.startsOn} > ${days}`,
          anyOf(isNull(subscriptions.remindedAtDays), gt(subscriptions.remindedAtDays, days)),
          sql`${nextTermId} is null`,
        );
        for (const subscription of await lockActive(work, isDue)) {
          await subscriptionResource.save(work, subscription, { remindedAtDays: days }, 'ending');
        }
      }
    }),
};

export const mailReminder: Job = {
  name: 'mail-renewal-reminder',
  lane: 'mail',
  on: ['subscription.ending'],
  async run(context, { id }) {
    const [subscription] = await context.db.select().from(subscriptions).where(eq(subscriptions.id, id));
    if (subscription?.status !== 'active') return;
    const { name, endsOn, customerId } = subscription;
    const customer = await customerToMail(context, customerId);
    if (!customer || customer.status === 'archived') return;
    const vendor = await vendorScope.load(context, customer.vendorId);
    const branding = await brandingFor(context.db, { customerId });
    const seller = vendor.isHouse ? branding.displayName : vendor.name;
    const audiences: [SQL, () => string][] = [
      [sellersOf(vendor), () => t('Renew drafts a quote for the next term from this term’s answers.')],
      [
        allOf(adminsOf(customerId), eq(users.status, 'active'), eq(users.confirmed, true)),
        () => t('To keep testing without a gap, ask {seller} for a renewal.', { seller }),
      ],
    ];
    for (const [who, advice] of audiences)
      for (const email of await addressesOf(context, who))
        await mailTo(context, { email }, () => ({
          branding,
          subject: t('{customer}: subscription ends in {days, plural, one {# day} other {# days}}', {
            customer: customer.name,
            days: daysBetween(context.actor.today, endsOn),
          }),
          paragraphs: [
            t('The subscription “{name}” of {customer} ends on {endsOn}.', {
              name,
              customer: customer.name,
              endsOn: formatDate(endsOn),
            }),
            advice(),
          ],
          action: {
            label: t('Open the subscription'),
            url: `${context.runtime.config.publicUrl}/app/subscriptions/${id}`,
          },
        }));
  },
};
