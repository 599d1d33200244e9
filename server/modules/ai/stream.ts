import { PassThrough } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { t } from '@contract/i18n';
import type { AiEvent, AiPreview } from '@contract/schemas/ai';
import type { Context, Runtime } from '../../platform/context';
import { ApiError, loggable } from '../../platform/errors';
import { SENT } from '../../platform/http/route';
import { callModel, requireCallsLeft } from './calls';
import type { Masks } from './masking/masks';
import { refusalFor, stateFor } from './permission';
import { ModelProblem } from './problems';
import { loadSetup, type Setup } from './settings';
import { prepare, type Conversation, type Plan, type Task } from './task';

const HEARTBEAT_MS = 15_000;
const running = new WeakMap<Runtime, Map<AbortController, Promise<void>>>();

/** A model that is still writing must not hold up a shutdown. */
export function endStreamsOnClose(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const streams = new Map<AbortController, Promise<void>>();
  running.set(runtime, streams);
  app.addHook('preClose', async () => {
    for (const stop of streams.keys()) stop.abort();
    await Promise.all(streams.values());
  });
  return Promise.resolve();
}

const callsOf = ({ requests, isFollowedByNotes }: Plan): number => requests.length + (isFollowedByNotes ? 1 : 0);

export function messageFor({ actor, runtime }: Context, error: unknown): string {
  if (error instanceof ModelProblem) return error.toldTo(actor);
  if (error instanceof ApiError) return error.message;
  runtime.log.error({ err: loggable(error) }, 'An AI task failed');
  return t('The server could not complete this request.');
}

interface Run {
  setup: Setup;
  task: Task;
  plan: Plan;
  masks: Masks;
}

async function converse(
  context: Context,
  { setup, task, plan, masks }: Run,
  signal: AbortSignal,
  send: (event: AiEvent) => void,
): Promise<void> {
  let step = 0;
  const show = (text: string): void => void (text && send({ type: 'text', text }));
  const ask: Conversation['ask'] = async (request, isShown = false) => {
    step += 1;
    send({ type: 'step', step, steps: Math.max(step, callsOf(plan)) });
    const restorer = masks.restorer();
    const onText = isShown ? (text: string): void => show(restorer.push(text)) : undefined;
    const answer = await callModel(context, setup, { task: task.name, subject: task.subject, request, signal, onText });
    show(restorer.end());
    return answer;
  };
  try {
    send({ type: 'done', result: await plan.run({ ask, show }) });
  } catch (error) {
    send({
      type: 'error',
      message: signal.aborted ? t('The portal is restarting. Try again.') : messageFor(context, error),
    });
  }
}

/** Replies with server-sent events. When the caller hangs up, so does the call to the model. */
async function stream(context: Context, response: FastifyReply, run: Run): Promise<void> {
  const body = new PassThrough();
  const stop = new AbortController();
  const write = (text: string): void => void (body.writable && body.write(text));
  response.raw.once('close', () => stop.abort());
  if (response.raw.destroyed) stop.abort();
  const heartbeat = setInterval(() => write(':\n\n'), HEARTBEAT_MS);
  const streams = running.get(context.runtime);
  const finished = converse(context, run, stop.signal, (event) => write(`data: ${JSON.stringify(event)}\n\n`));
  streams?.set(stop, finished);
  void response.type('text/event-stream').header('x-accel-buffering', 'no').send(body);
  await finished;
  streams?.delete(stop);
  clearInterval(heartbeat);
  body.end();
}

/** Runs a task, or shows the very requests that running it would send. A preview needs no model. */
export async function answer(
  context: Context,
  response: FastifyReply,
  task: Task,
  isPreview = false,
): Promise<{ preview: AiPreview }> {
  const state = await stateFor(context, task.subject.customerId);
  if (state === 'forbidden' || (state !== 'ready' && !isPreview)) throw refusalFor(state);
  const setup = await loadSetup(context);
  const { plan, masks } = await prepare(context, setup, task);
  if (isPreview) {
    const isTold = state !== 'unset' && context.actor.accountType === 'staff';
    const preview = {
      destination: isTold ? t('{model} at {host}', { model: setup.model, host: new URL(setup.baseUrl).host }) : null,
      requests: plan.requests,
      isFollowedByNotes: plan.isFollowedByNotes ?? false,
      masks: [...masks.values].map(([mask, value]) => ({ mask, value })),
    };
    return { preview };
  }
  await requireCallsLeft(context, setup, callsOf(plan));
  await stream(context, response, { setup, task, plan, masks });
  return SENT as never;
}
