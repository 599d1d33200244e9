import { z } from 'zod';
import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { Id, LongText, Name, Reference, VersionedRecord } from '../schemas/common';

export const NoteFields = z.object({
  title: Name,
  /** Markdown. */
  text: LongText,
  parentId: Id.nullable(),
  assetIds: z.array(Id).max(200),
  stepIds: z.array(Id).max(200),
});
export type NoteFields = z.infer<typeof NoteFields>;

export const Note = VersionedRecord.extend({
  ...NoteFields.shape,
  assessmentId: Id,
  assessment: Reference,
  customer: Reference,
  assets: z.array(Reference),
  steps: z.array(Reference),
  createdBy: Reference,
});
export type Note = z.infer<typeof Note>;

export const noteRecords = defineRecords('notes', {
  readers: TEAM,
  views: [Note],
  under: ['assessments'],
  search: ['title', 'text'],
  filters: ['assessmentId', 'parentId', 'assetIds', 'stepIds'],
  sort: ['createdAt', 'title'],
  writes: { manager: NoteFields, engineer: NoteFields },
});

declare module '../api' {
  interface Declared {
    noteRecords: typeof noteRecords.calls;
  }
}
