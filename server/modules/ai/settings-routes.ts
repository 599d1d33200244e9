import type { z } from 'zod';
import { aiCalls } from '@contract/calls/ai';
import type { AiOverview } from '@contract/schemas/ai';
import type { Context } from '../../platform/context';
import { post, read, type Route } from '../../platform/http/route';
import { usageToday } from './calls';
import { hostedAt } from './permission';
import { changeSetup, loadSetup } from './settings';
import { tryModel } from './try-model';

async function show(context: Context): Promise<z.input<typeof AiOverview>> {
  const setup = await loadSetup(context);
  const { sealedKey, ...settings } = setup;
  return { settings, hasKey: sealedKey !== '', hostedAt: await hostedAt(setup), today: await usageToday(context) };
}

export const settingsRoutes: Route[] = [
  read(aiCalls['GET /settings/ai'], { roles: ['admin'] }, ({ context }) => show(context)),
  post(aiCalls['POST /settings/ai'], { roles: ['admin'], isSettings: true }, ({ context, body }) =>
    context.transact((work) => changeSetup(work, body)).then(() => show(context)),
  ),
  post(aiCalls['POST /settings/ai/test'], { roles: ['admin'] }, async ({ context }) => ({
    answer: (await tryModel(context)).trim().slice(0, 300),
  })),
];
