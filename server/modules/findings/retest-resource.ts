import { eq, isNotNull, lt, sql } from 'drizzle-orm';
import { retestRecords } from '@contract/records/remediation';
import { findingReference, publishedValue } from '../../access/findings';
import { holderOf, whileOnProject } from '../../access/people';
import { retestScope } from '../../access/remediation';
import { isEngineerOn } from '../../access/standing';
import { allOf, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { customers } from '../../schema/companies';
import { projects } from '../../schema/projects';
import { retests } from '../../schema/remediation';
import { users } from '../../schema/users';

export const isWaiting = eq(retests.status, 'waiting');

export const retestResource = defineResource(retestRecords, {
  scope: retestScope,
  secrets: ['secret'],
  computed: (actor) => ({
    finding: findingReference(actor, retests.findingId),
    severity: publishedValue('severity', retests.findingId),
    project: referenceTo(projects, retests.projectId),
    customer: referenceTo(customers, retests.customerId),
    requestedBy: referenceTo(users, retests.requestedById),
    // A result keeps the name of whoever recorded it.
    engineerId: sql`case when ${isWaiting} then ${whileOnProject(retests.engineerId, retests, actor.today)} else ${retests.engineerId} end`,
    engineer: sql`case when ${isWaiting} then ${holderOf(retests.engineerId, retests, actor.today)} else ${referenceTo(users, retests.engineerId)} end`,
    overdue: allOf(isWaiting, lt(retests.dueOn, actor.today)),
    hasCredentials: allOf(isNotNull(retests.secret)),
    isEngineer: isEngineerOn(actor, retests.projectId),
  }),
  can: ({ status, isEngineer, hasCredentials }, actor) => [
    ...(status === 'waiting' && actor.accountType === 'staff' ? ['assign'] : []),
    ...(isEngineer && hasCredentials ? ['reveal'] : []),
  ],
});
