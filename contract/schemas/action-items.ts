import { z } from 'zod';
import { CalendarDate, Id, Instant, LongText, Name, Reference, Version, VersionedRecord } from './common';

export const SIDES = ['firm', 'customer'] as const;
export type Side = (typeof SIDES)[number];

export const ActionItem = VersionedRecord.extend({
  assessmentId: Id,
  assessment: Reference,
  projectId: Id,
  customerId: Id,
  customer: Reference,
  title: z.string(),
  details: z.string(),
  side: z.enum(SIDES),
  ownerId: Id.nullable(),
  owner: Reference.nullable(),
  shared: z.boolean(),
  dueOn: CalendarDate.nullable(),
  overdue: z.boolean(),
  completed: z.boolean(),
  completedAt: Instant.nullable(),
  completedBy: Reference.nullable(),
  createdBy: Reference.nullable(),
});
export type ActionItem = z.infer<typeof ActionItem>;

export const NewActionItem = z.object({
  title: Name,
  details: LongText.optional(),
  /** The owner's side, if there is an owner. Else it defaults to the side that the caller is not on. */
  side: z.enum(SIDES).optional(),
  ownerId: Id.nullish(),
  dueOn: CalendarDate.nullish(),
  /** Shows the customer an item that the firm set itself. */
  shared: z.boolean().optional(),
});
export type NewActionItem = z.infer<typeof NewActionItem>;

export const ActionItemChanges = NewActionItem.partial().extend({ version: Version });
export type ActionItemChanges = z.infer<typeof ActionItemChanges>;

/** Someone who can own an action item. */
export const Participant = Reference.extend({ side: z.enum(SIDES) });
export type Participant = z.infer<typeof Participant>;
