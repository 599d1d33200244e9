import { actsAs } from '@contract/roles';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { aiCalls } from '../schema/ai';
import { defineOwnedScope } from './deletions';

export const aiCallScope = defineOwnedScope('call', aiCalls, (actor) => (actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS));
