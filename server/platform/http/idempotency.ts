import { setTimeout as sleep } from 'node:timers/promises';
import { eq, lt } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { IDEMPOTENCY_HEADER, MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Context } from '../context';
import { ApiError, badRequest } from '../errors';
import { keptReplies } from '../kept-replies';
import type { Module } from '../module';
import { hashToken } from '../secrets';
import type { Route } from './route';

const KEPT_MS = 24 * 60 * MINUTE_MS;
/** No call takes longer, so one that is still unanswered died with its process. */
const LONGEST_CALL_MS = 15 * MINUTE_MS;
const [WAIT_MS, WAITS] = [200, 50];

/** Undefined when the handler has sent a file or a stream itself. */
type Reply = object | undefined;

function idOf({ context, headers }: FastifyRequest): string | undefined {
  const key = headers[IDEMPOTENCY_HEADER];
  return context && key ? hashToken(`${context.actor.userId} ${String(key)}`) : undefined;
}

const forget = async ({ db }: Context, id: string): Promise<void> =>
  void (await db.delete(keptReplies).where(eq(keptReplies.id, id)));

/** Takes the key, or returns the reply of the call that has it. */
async function claim(context: Context, id: string, asked: string): Promise<Reply> {
  const { db, now, runtime } = context;
  for (let waits = 0; waits < WAITS; waits += 1) {
    if ((await db.insert(keptReplies).values({ id, createdAt: now }).onConflictDoNothing().returning()).length > 0)
      return undefined;
    const [first] = await db.select().from(keptReplies).where(eq(keptReplies.id, id));
    if (first?.sealed) {
      const kept = JSON.parse(runtime.secrets.decrypt(first.sealed)) as { asked: string; reply: object };
      if (kept.asked === asked) return kept.reply;
      throw new ApiError(409, 'key-reused', t('This Idempotency-Key was used for another request.'));
    }
    if (first && addMilliseconds(first.createdAt, LONGEST_CALL_MS) < now)
      throw new ApiError(
        409,
        'outcome-unknown',
        t('This was received before, and may have been done. Check, before you send it again.'),
      );
    await sleep(WAIT_MS);
  }
  throw new ApiError(
    409,
    'in-progress',
    t('This was received before, and is still being done. Try again in a moment.'),
  );
}

/** Runs a call, unless it repeats an earlier one's key. Then it gives that one's reply. */
export async function answerOnce(
  route: Route,
  request: FastifyRequest,
  run: (context: Context) => Promise<Reply>,
): Promise<Reply> {
  const outer = request.context as Context;
  const id = idOf(request);
  // Showing a stored secret changes nothing, and a copy would outlive its erasure.
  if (!id || route.method !== 'POST' || route.reply === 'raw' || 'secret' in route.reply) return run(outer);
  if (String(request.headers[IDEMPOTENCY_HEADER]).length > 255)
    throw badRequest(t('An Idempotency-Key has at most 255 characters.'));
  const asked = hashToken(`${request.url} ${JSON.stringify(request.body)}`);

  async function keep(context: Context, id: string, reply: Reply): Promise<Reply> {
    const sealed = reply && context.runtime.secrets.encrypt(JSON.stringify({ asked, reply }));
    await (sealed ? context.db.update(keptReplies).set({ sealed }).where(eq(keptReplies.id, id)) : forget(context, id));
    return reply;
  }

  // The key and the reply commit with the write, or not at all.
  if (route.isOneTransaction)
    return outer.transact(async (work) => (await claim(work, id, asked)) ?? keep(work, id, await run(work)));

  const earlier = await claim(outer, id, asked);
  if (earlier) return earlier;
  const reply = await run(outer).catch(async (error: unknown) => {
    await forget(outer, id);
    throw error;
  });
  return keep(outer, id, reply);
}

/** A kept reply could not give its cookie again, so the repeat of such a call runs afresh. */
export async function forgetIfCookieIsSet(request: FastifyRequest, response: FastifyReply): Promise<void> {
  const id = idOf(request);
  if (id && response.hasHeader('set-cookie')) await forget(request.context as Context, id);
}

export const keptRepliesUpkeep: Module = {
  routines: [
    {
      name: 'forget-old-replies',
      async run({ db, now }) {
        await db.delete(keptReplies).where(lt(keptReplies.createdAt, addMilliseconds(now, -KEPT_MS)));
      },
    },
  ],
};
