import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { parseTarget, splitTargets, type Target } from '@contract/addresses';
import { ScopeInput } from '@contract/schemas/assets';
import { countOf, listOf } from '@contract/text';
import { projectScope } from '../access/projects';
import { assetResource, ensureAssets } from '../modules/assets';
import { addToScope } from '../modules/projects';
import type { Work } from '../platform/context';
import { invalid } from '../platform/errors';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import { assets } from '../schema/assets';

const MOST_TARGETS = 10_000;
const MISTAKES_SHOWN = 5;

function parseTargets(pasted: string | string[]): Target[] {
  const typed = [pasted].flat().flatMap(splitTargets);
  if (typed.length === 0) throw invalid({ targets: 'Enter at least one host, range or URL.' });
  if (typed.length > MOST_TARGETS)
    throw invalid({ targets: `Add at most ${countOf(MOST_TARGETS, 'target')} at a time.` });
  const targets = typed.map(parseTarget);
  const mistakes = typed.filter((_, index) => !targets[index]).map((text) => `“${text.slice(0, 80)}”`);
  if (mistakes.length === 0) return targets as Target[];
  const named = [
    ...mistakes.slice(0, MISTAKES_SHOWN),
    ...(mistakes.length > MISTAKES_SHOWN ? [`${mistakes.length - MISTAKES_SHOWN} more`] : []),
  ];
  throw invalid({ targets: `Not a host, range or URL: ${listOf(named)}. Nothing was added.` });
}

/** Puts pasted hosts, ranges and URLs in a project's scope, and returns the ids of their assets. */
export async function widenScope(work: Work, projectId: string, pasted: string | string[]): Promise<string[]> {
  const project = await projectScope.lock(work, projectId);
  const ids = [...(await ensureAssets(work, project.customerId, parseTargets(pasted))).values()];
  await addToScope(work, project, ids);
  return ids;
}

export const scopeFlow: Module = {
  routes: [
    command(
      '/projects/:id/scope',
      {
        summary: "Add hosts, ranges and URLs to a project's scope",
        roles: ['manager'],
        subject: projectScope,
        body: ScopeInput,
        reply: { assets: z.array(assetResource.schema) },
      },
      async ({ work, params, body }) => ({
        assets: await assetResource.find(work, inArray(assets.id, await widenScope(work, params.id, body.targets))),
      }),
    ),
  ],
};
