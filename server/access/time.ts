import { eq } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import type { FirmSettings } from '@contract/schemas/firm';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { costRates, timeEntries } from '../schema/time';

export const timeEntryScope = defineScope('time entry', timeEntries, (actor) =>
  actsAs(actor, 'manager') ? ALL_ROWS : eq(timeEntries.userId, actor.userId),
);

export const costRateScope = defineScope('cost rate', costRates, (actor) =>
  actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS,
);

export const seesCosts = (actor: Actor, { costReaderIds }: FirmSettings): boolean =>
  holdsRole(actor, 'admin') || (holdsRole(actor, 'manager', 'sales') && costReaderIds.includes(actor.userId));
