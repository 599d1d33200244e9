import { eq, ne, type SQL } from 'drizzle-orm';
import { ALERT_EVENTS, ALERT_KINDS, type AlertKind, type Delivery } from '@contract/alerts';
import { alertRecords } from '@contract/records/alerts';
import type { AccountType } from '@contract/roles';
import type { AlertChoices } from '@contract/schemas/alerts';
import { worstFirst } from '@contract/severity';
import type { Work } from '../platform/context';
import { allOf, selectable } from '../platform/database/sql';
import type { AnyDeclaration } from '../platform/resource/fields';
import { writerOf } from '../platform/resource/writer';
import { findingRevisions, type FindingRow } from '../schema/findings';
import { alertChoices, alerts } from '../schema/remediation';
import { users } from '../schema/users';
import { engineersOf } from './people';
import { alertScope, readersOf } from './remediation';

/** Here, since several modules raise alerts. */
export const alertWriter = writerOf<typeof alerts>({
  ...alertRecords,
  scope: alertScope,
  bookkeeping: ['read', 'mail'],
} as unknown as AnyDeclaration);

/** Until someone chooses: a customer hears of everything daily, the project's engineers of requests at once. */
export function defaultChoices(accountType: AccountType, isEngineer: boolean): AlertChoices {
  if (accountType === 'customer') return { events: ALERT_EVENTS, minSeverity: 'info', delivery: 'digest' };
  return { events: isEngineer ? ['commented', 'retest-requested'] : [], minSeverity: 'info', delivery: 'immediate' };
}

interface Audience {
  /** Narrows the finding's readers. */
  among?: SQL;
  /** Those whom it concerns personally. They are told at once, whatever they have chosen. */
  personally?: (string | null)[];
}

/** Alerts those who can read a finding and want to hear of this, in the transaction of the event itself. */
export async function raiseAlert(
  work: Work,
  finding: FindingRow,
  kind: AlertKind,
  { among, personally = [] }: Audience = {},
): Promise<void> {
  const { db, actor } = work;
  const { id: findingId, projectId, customerId, publishedRevisionId } = finding;
  const readers = await db
    .select({
      id: users.id,
      accountType: users.accountType,
      isEngineer: selectable(allOf(engineersOf(finding, actor.today))),
      chosen: alertChoices.choices,
    })
    .from(users)
    .leftJoin(alertChoices, allOf(eq(alertChoices.userId, users.id), eq(alertChoices.projectId, projectId)))
    .where(allOf(readersOf(finding, actor.today), ne(users.id, actor.userId), among));
  const [{ severity } = finding] = publishedRevisionId
    ? await db
        .select({ severity: findingRevisions.severity })
        .from(findingRevisions)
        .where(eq(findingRevisions.id, publishedRevisionId))
    : [];

  function deliveryTo({ id, accountType, isEngineer, chosen }: (typeof readers)[number]): Delivery | undefined {
    if (personally.includes(id)) return 'immediate';
    if (kind === 'published' && severity === 'critical' && accountType === 'customer') return 'immediate';
    const { events, minSeverity, delivery } = chosen ?? defaultChoices(accountType, isEngineer);
    const { event } = ALERT_KINDS[kind];
    return event && events.includes(event) && worstFirst(severity, minSeverity) <= 0 ? delivery : undefined;
  }

  const rows = readers.flatMap((reader) => {
    const delivery = deliveryTo(reader);
    const mail = delivery === 'inbox' ? null : delivery;
    return delivery ? [{ userId: reader.id, findingId, projectId, customerId, kind, mail }] : [];
  });
  await alertWriter.insertAll(work, rows);
  if (rows.some(({ mail }) => mail === 'immediate')) await work.record('alert.raised', finding);
}
