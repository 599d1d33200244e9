import { eq, type SQL } from 'drizzle-orm';
import type { z } from 'zod';
import { t } from '@contract/i18n';
import type { OrderInput } from '@contract/schemas/catalog';
import type { Work } from '../../platform/context';
import { ALL_ROWS, lockName } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import type { Resource } from '../../platform/resource/resource';
import { questions, type plans, type services } from '../../schema/catalog';

type Ordered = typeof services | typeof questions | typeof plans;

function siblingsOf(rows: object[]): SQL {
  const [serviceId, another] = new Set(rows.flatMap((row) => ('serviceId' in row ? String(row.serviceId) : [])));
  if (another) throw invalid({ items: t('Order the questions of one service at a time.') });
  return serviceId ? eq(questions.serviceId, serviceId) : ALL_ROWS;
}

/** The named rows trade places among themselves, so one that was added meanwhile keeps its own. */
async function reorder(work: Work, resource: Resource, ids: string[]): Promise<void> {
  const { name, scope } = resource.declaration;
  if (new Set(ids).size < ids.length) throw invalid({ items: t('Name each only once.') });
  const table = scope.table as Ordered;
  await lockName(work.db, `order:${name}`);
  const where = siblingsOf(await scope.loadAll(work, ids));
  const all = await work.db
    .select({ id: table.id, order: table.order })
    .from(table)
    .where(where)
    .orderBy(table.order, table.createdAt, table.id);
  const waiting = [...ids];
  for (const [order, present] of all.entries()) {
    const id = ids.includes(present.id) ? (waiting.shift() as string) : present.id;
    if (id === present.id && order === present.order) continue;
    await resource.saveAll(work, eq(table.id, id), { order }, 'ordered');
  }
}

export async function putInOrder(work: Work, resource: Resource, input: z.infer<typeof OrderInput>): Promise<object> {
  const items = input.items.map((item, place) =>
    typeof item === 'string' ? { id: item, order: place } : { order: place, ...item },
  );
  await reorder(
    work,
    resource,
    items.toSorted((a, b) => a.order - b.order).map(({ id }) => id),
  );
  return {};
}
