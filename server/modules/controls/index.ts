import { eq } from 'drizzle-orm';
import { controlCalls } from '@contract/calls/controls';
import { inOrder } from '@contract/controls';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import { editsFinding, findingScope } from '../../access/findings';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { findingControls } from '../../schema/controls';
import { findings } from '../../schema/findings';
import { suggestControls } from './suggestions';

export { suggestControls };

async function mappingOf(context: Context, id: string): Promise<{ controls: string[]; suggested: string[] }> {
  const { cwe, otherCwes } = await findingScope.load(context, id);
  const rows = await context.db.select().from(findingControls).where(eq(findingControls.findingId, id));
  const suggested = context.actor.accountType === 'staff' ? suggestControls([cwe, ...otherCwes]) : [];
  return { controls: inOrder(rows.map(({ control }) => control)), suggested: inOrder(suggested) };
}

export async function confirmControls(work: Work, id: string, controls: string[]): Promise<void> {
  const { db, actor } = work;
  const finding = await findingScope.lock(work, id);
  if (!(await db.$count(findings, allOf(eq(findings.id, id), editsFinding(actor))))) throw forbidden();
  await db.delete(findingControls).where(eq(findingControls.findingId, id));
  const rows = inOrder(controls).map((control) => ({ control, findingId: id, customerId: finding.customerId }));
  if (rows.length > 0) await db.insert(findingControls).values(rows);
  await work.record('finding.controls-confirmed', finding);
}

const readers = { roles: [...RESULT_READERS, 'proofreader'] } as const;

export default {
  routes: [
    read(controlCalls['GET /findings/controls'], readers, async ({ context: { db, actor } }) => {
      const used = await db
        .selectDistinct({ control: findingControls.control })
        .from(findingControls)
        .where(among(findingControls.findingId, findings.id, findingScope.where(actor)));
      return { controls: inOrder(used.map(({ control }) => control)) };
    }),
    read(controlCalls['GET /findings/:id/controls'], { ...readers, subject: findingScope }, ({ context, params }) =>
      mappingOf(context, params.id),
    ),
    command(
      controlCalls['POST /findings/:id/controls'],
      { roles: [...TEAM, 'proofreader'], subject: findingScope },
      ({ work, params, body }) =>
        confirmControls(work, params.id, body.controls).then(() => mappingOf(work, params.id)),
    ),
  ],
} satisfies Module;
