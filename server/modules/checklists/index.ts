import { sql } from 'drizzle-orm';
import { libraryRecords } from '@contract/records/checklists';
import { libraryScope } from '../../access/library';
import type { Context, Work } from '../../platform/context';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { checklists } from '../../schema/checklists';
import type { StarterChecklist } from './starter/entry';

export const libraryResource = defineResource(libraryRecords, {
  scope: libraryScope,
  computed: () => ({ stepCount: sql<number>`jsonb_array_length(${checklists.steps})` }),
  exported: ['name', 'credit', 'stepCount'],
  bulk: [],
});

const starterKey = (name: string): string => `starter:${name}`;

export async function missingChecklists({ db }: Context): Promise<StarterChecklist[]> {
  const { STARTER_CHECKLISTS } = await import('./starter');
  const stored = await db.select({ key: checklists.importKey }).from(checklists);
  return STARTER_CHECKLISTS.filter(({ name }) => stored.every(({ key }) => key !== starterKey(name)));
}

export async function addStarterChecklists(work: Work, lists: StarterChecklist[]): Promise<void> {
  await libraryResource.insertAll(
    work,
    lists.map((list) => ({ ...list, importKey: starterKey(list.name) })),
  );
}

export async function seedChecklists(work: Work): Promise<void> {
  await addStarterChecklists(work, await missingChecklists(work));
}

export default { routes: resourceRoutes(libraryResource) } satisfies Module;
