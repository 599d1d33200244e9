import { createHash } from 'node:crypto';
import { eq, inArray, lt } from 'drizzle-orm';
import { addMilliseconds } from '@contract/dates';
import type { Context } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import type { Block, Layout } from '../../platform/documents/layout';
import type { Parsed } from '../../platform/documents/tasks';
import type { Routine } from '../../platform/jobs/job';
import { parsedTexts } from '../../schema/files';

/** Raise it when the same Markdown comes to give other blocks. */
const PARSER_VERSION = 2;
const KEPT_MS = 30 * 24 * 3_600_000;

const hashOf = (block: Block | undefined): string =>
  createHash('sha256')
    .update(JSON.stringify([PARSER_VERSION, block]))
    .digest('base64');

/** The layout with blocks in the place of each text that has been parsed before. */
export async function withParsedTexts({ db }: Context, customerId: string, layout: Layout): Promise<Layout> {
  const hashes = layout.blocks.map((block) => (block.type === 'markdown' ? hashOf(block) : ''));
  const known = new Map<string | undefined, Block[]>();
  await inBatches(hashes.filter(Boolean), async (batch) => {
    const where = allOf(eq(parsedTexts.customerId, customerId), inArray(parsedTexts.hash, batch));
    for (const { hash, blocks } of await db.select().from(parsedTexts).where(where))
      known.set(hash, JSON.parse(blocks) as Block[]);
  });
  return { ...layout, blocks: layout.blocks.flatMap((block, index) => known.get(hashes[index]) ?? block) };
}

export function keepParsedTexts(
  { db, now }: Context,
  customerId: string,
  layout: Layout,
  parsed: Parsed,
): Promise<void> {
  return inBatches(parsed, (batch) => {
    const rows = batch.map(([index, blocks]) => ({
      customerId,
      hash: hashOf(layout.blocks[index]),
      createdAt: now,
      blocks: JSON.stringify(blocks),
    }));
    return db.insert(parsedTexts).values(rows).onConflictDoNothing();
  });
}

export const forgetParsedTexts: Routine = {
  name: 'forget-parsed-texts',
  async run({ db, now }) {
    await db.delete(parsedTexts).where(lt(parsedTexts.createdAt, addMilliseconds(now, -KEPT_MS)));
  },
};
