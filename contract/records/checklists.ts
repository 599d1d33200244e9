import { z } from 'zod';
import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { Name, ShortText, VersionedRecord } from '../schemas/common';

export const LibraryStep = z.object({
  /** The standard's own id, such as WSTG-INPV-05. */
  code: ShortText.max(60).default(''),
  group: ShortText.default(''),
  title: z.string().trim().min(1).max(2000),
  /** Markdown. */
  guidance: z.string().max(20_000).default(''),
  /** The lowest level of its standard that asks for it. */
  level: z.int().min(1).max(9).nullable().default(null),
});
export type LibraryStep = z.infer<typeof LibraryStep>;

const Changes = z.object({ name: Name, credit: ShortText, steps: z.array(LibraryStep).max(2000) });

export const Checklist = VersionedRecord.extend({ ...Changes.shape, stepCount: z.int() });
export type Checklist = z.infer<typeof Checklist>;

export const libraryRecords = defineRecords('checklists', {
  readers: TEAM,
  views: [Checklist],
  search: ['name'],
  sort: ['name'],
  writes: { manager: Changes },
  deleters: ['manager'],
  create: { roles: ['manager'], required: ['name'] },
});

declare module '../api' {
  interface Declared {
    libraryRecords: typeof libraryRecords.calls;
  }
}
