import { eq } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { addressesOf, FIRM_ADMINS } from '../../access/sales-contacts';
import type { Job } from '../../platform/jobs/job';
import type { Mail } from '../../platform/mail/template';
import { deletions } from '../../schema/deletions';
import { users } from '../../schema/users';

export const mailDeletion: Job = {
  name: 'mail-deletion',
  lane: 'mail',
  on: ['deletion.created'],
  async run(context, { id }) {
    const [row] = await context.db
      .select({ name: deletions.name, purgeOn: deletions.purgeOn, by: users.name })
      .from(deletions)
      .leftJoin(users, eq(users.id, deletions.deletedById))
      .where(eq(deletions.id, id));
    if (!row) return;
    const { name, purgeOn, by } = row;
    const branding = await brandingFor(context.db, {});
    const write = (): Omit<Mail, 'to'> => ({
      branding,
      subject: t('{name} was deleted', { name }),
      paragraphs: [
        by
          ? t('{name} was deleted by {by}. You can restore it until {purgeOn}, when it is erased.', {
              name,
              by,
              purgeOn: formatDate(purgeOn),
            })
          : t('{name} was deleted under the retention rule. You can restore it until {purgeOn}, when it is erased.', {
              name,
              purgeOn: formatDate(purgeOn),
            }),
        t(
          'Its orders, their instalments and whatever it signed stay with the firm. Look under Invoicing for what is still to bill or credit.',
        ),
      ],
      action: {
        label: t('Open deleted companies'),
        url: `${context.runtime.config.publicUrl}/app/settings/admin?tab=deleted`,
      },
    });
    for (const email of await addressesOf(context, FIRM_ADMINS)) await mailTo(context, { email }, write);
  },
};
