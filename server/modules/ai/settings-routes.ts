import { z } from 'zod';
import { AiSettings, AiSettingsChanges, AiUsage } from '@contract/schemas/ai';
import type { Context } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { command, post, read, type Route } from '../../platform/http/route';
import { callModel, usageToday } from './calls';
import { prompt } from './prompts';
import { ModelProblem } from './problems';
import { changeSetup, loadSetup } from './settings';

const reply = { settings: AiSettings, hasKey: z.boolean(), today: AiUsage };

async function show(context: Context): Promise<z.input<z.ZodObject<typeof reply>>> {
  const { sealedKey, ...settings } = await loadSetup(context);
  return { settings, hasKey: sealedKey !== '', today: await usageToday(context) };
}

async function tryModel(context: Context): Promise<string> {
  const request = { system: prompt('test'), user: 'Can you read this?' };
  try {
    return await callModel(context, await loadSetup(context), { task: 'test', subject: null, request });
  } catch (error) {
    throw error instanceof ModelProblem ? new ApiError(409, 'model-failed', error.toldTo(context.actor)) : error;
  }
}

export const settingsRoutes: Route[] = [
  read('/settings/ai', { summary: 'The model, the house style and the caps', roles: ['admin'], reply }, ({ context }) =>
    show(context),
  ),
  command(
    '/settings/ai',
    {
      summary: 'Change some of the AI settings. A new address drops the stored key',
      roles: ['admin'],
      body: AiSettingsChanges,
      reply,
    },
    ({ work, body }) => changeSetup(work, body).then(() => show(work)),
  ),
  post(
    '/settings/ai/test',
    { summary: 'Ask the model for one sentence', roles: ['admin'], reply: { answer: z.string() } },
    async ({ context }) => ({ answer: (await tryModel(context)).trim().slice(0, 300) }),
  ),
];
