import { eq, sql } from 'drizzle-orm';
import { perLanguage } from '@contract/i18n';
import { activityRecords } from '@contract/records/customers';
import { activityScope, isAbout, STORY } from '../../access/activity';
import { quoteScope } from '../../access/sales';
import { auditEntries } from '../../platform/audit';
import { allOf, anyOf, lookUp } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { quoteName } from '../../schema/quotes';
import { users } from '../../schema/users';

const eventNames = perLanguage(() =>
  JSON.stringify(Object.fromEntries(STORY.flatMap(({ events }) => Object.entries(events)))),
);
const subjects = STORY.map(({ scope }) =>
  lookUp(scope === quoteScope ? quoteName : sql`name`, scope.table, isAbout(scope)),
);

export const activityResource = defineResource(activityRecords, {
  scope: activityScope,
  keepsHistory: false,
  computed(actor) {
    const isOwn = anyOf(eq(users.vendorId, actor.companyId), eq(users.customerId, actor.companyId));
    // People of other companies are not named, so a partner learns nothing of the one before it.
    const isNamed = actor.accountType !== 'staff' && isOwn;
    const by = lookUp(users.name, users, allOf(eq(users.id, auditEntries.actorId), isNamed));
    return {
      event: sql<string>`(${eventNames()}::text::jsonb ->> ${auditEntries.action})`,
      subject: sql<string>`coalesce(${sql.join(subjects, sql`, `)})`,
      fields: sql<string[]>`case when ${auditEntries.action} = 'customer.updated' and ${by} is not null
        then ${auditEntries.fields} else '{}' end`,
      by: sql<string>`coalesce(${by}, '')`,
    };
  },
  exported: ['createdAt', 'event', 'subject', 'by'],
});
