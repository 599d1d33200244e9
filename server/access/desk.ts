import type { SQL } from 'drizzle-orm';
import { WRITERS } from '@contract/records/checks';
import { actsAs } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { dictionaryWords, findingTemplates, pins } from '../schema/desk';
import { assessmentContentScope } from './assessments';
import { defineOwnedScope } from './deletions';

const forWriters = (actor: Actor): SQL => (actsAs(actor, ...WRITERS) ? ALL_ROWS : NO_ROWS);

export const templateScope = defineScope('template', findingTemplates, forWriters);
export const dictionaryScope = defineScope('word', dictionaryWords, forWriters);
export const pinScope = defineOwnedScope('comment', pins, (actor) =>
  assessmentContentScope.holds(actor, pins.assessmentId),
);
