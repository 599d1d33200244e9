import { count, eq, sql } from 'drizzle-orm';
import { addDays, instantIn } from '@contract/dates';
import { t } from '@contract/i18n';
import { aiCallRecords } from '@contract/records/ai';
import { AiCall, type AiTask, type AiUsage } from '@contract/schemas/ai';
import { storable } from '@contract/text';
import { aiCallScope } from '../../access/ai';
import { loadFirm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, referenceTo, theRow } from '../../platform/database/sql';
import { tooFast } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { aiCalls } from '../../schema/ai';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';
import { streamModel, type Request } from './model';
import { tokensIn } from './parts';
import { permissionFor, refusalFor } from './permission';
import { ModelProblem } from './problems';
import { loadSetup, type Setup } from './settings';

export const aiCallResource = defineResource(aiCallRecords, {
  scope: aiCallScope,
  recordedAs: 'ai-call',
  bookkeeping: ['outcome', 'inputTokens', 'outputTokens', 'isEstimate'],
  keepsHistory: false,
  computed: () => ({ user: referenceTo(users, aiCalls.userId), customer: referenceTo(customers, aiCalls.customerId) }),
});

export async function usageToday({ db, actor }: Context): Promise<AiUsage> {
  const rows = await db
    .select({
      calls: count(),
      inputTokens: sql`coalesce(sum(${aiCalls.inputTokens}), 0)`.mapWith(Number),
      outputTokens: sql`coalesce(sum(${aiCalls.outputTokens}), 0)`.mapWith(Number),
    })
    .from(aiCalls)
    .where(eq(aiCalls.day, actor.today));
  return theRow(rows);
}

/** Refuses work that today's caps would end halfway. */
export async function requireCallsLeft({ db, actor, now }: Context, setup: Setup, needed: number): Promise<void> {
  const caps = [
    { whose: t('The firm’s'), cap: setup.dailyCalls, where: undefined },
    ...(actor.accountType === 'staff'
      ? []
      : [
          {
            whose: t('Your company’s'),
            cap: setup.dailyCallsPerCompany,
            where: eq(aiCalls.companyId, actor.companyId),
          },
        ]),
  ];
  for (const { whose, cap, where } of caps) {
    const left = cap - (await db.$count(aiCalls, allOf(eq(aiCalls.day, actor.today), where)));
    if (left >= needed) continue;
    const limit = t('{whose} limit of {cap, plural, one {# AI call} other {# AI calls}} a day', { whose, cap });
    const message =
      left > 0
        ? t('This needs {needed} calls. {limit} leaves {left}.', { needed, limit, left })
        : t('{limit} is used up.', { limit });
    const midnight = instantIn((await loadFirm(db)).timeZone, addDays(actor.today, 1), 0);
    throw tooFast(t('{message} The count starts again tomorrow.', { message }), Date.parse(midnight) - Date.parse(now));
  }
}

export interface Subject {
  id: string;
  /** Null for the firm's own words. */
  customerId: string | null;
}

interface Call {
  task: AiTask;
  subject: Subject | null;
  request: Request;
  signal?: AbortSignal;
  onText?(text: string): void;
}

async function admit(work: Work, setup: Setup, { task, subject, request }: Call): Promise<string> {
  const { db, actor } = work;
  const customerId = subject?.customerId ?? null;
  await lockName(db, 'ai-calls');
  await requireCallsLeft(work, setup, 1);
  const values = {
    ...{ task, customerId, recordId: subject?.id, model: setup.model },
    ...{ day: actor.today, userId: actor.userId, companyId: actor.companyId },
    inputTokens: tokensIn(request.system + request.user),
  };
  return (await aiCallResource.insert(work, values, 'started')).id;
}

/** The only way to a model. The call is in the audit log before anything leaves. */
export async function callModel(context: Context, setup: Setup, call: Call): Promise<string> {
  call.signal?.throwIfAborted();
  // Asked for each request, since a long task makes many, and AI may be switched off meanwhile.
  const isOff = (await loadSetup(context)).provider === 'none';
  const { state, mayLeave } = await permissionFor(context, setup, call.subject?.customerId ?? null);
  if (state !== 'ready' || isOff) throw refusalFor(state === 'ready' ? 'unset' : state);
  const id = await context.transact((work) => admit(work, setup, call));
  let answer = '';
  let usage = {};
  let outcome: AiCall['outcome'] = 'failed';
  try {
    await streamModel(context.runtime, setup, call.request, {
      signal: call.signal,
      isOwnNetworkOnly: !mayLeave,
      onText(text) {
        answer += text;
        call.onText?.(text);
      },
      onUsage({ inputTokens, outputTokens }) {
        if (inputTokens && outputTokens) usage = { inputTokens, outputTokens, isEstimate: false };
      },
    });
    if (!answer.trim()) throw new ModelProblem(t('The model gave an empty answer. Try again.'));
    outcome = 'done';
    return storable(answer);
  } finally {
    if (outcome === 'failed' && call.signal?.aborted) outcome = 'stopped';
    await context.transact(async (work) => {
      const changes = { outcome, outputTokens: tokensIn(answer), ...usage };
      const [saved] = await aiCallResource.touch(work.db, eq(aiCalls.id, id), changes);
      if (saved)
        await work.record(`ai-call.${outcome}`, saved, [
          t('{inputTokens} tokens in', { inputTokens: saved.inputTokens }),
          t('{outputTokens} tokens out', { outputTokens: saved.outputTokens }),
        ]);
    });
  }
}
