import type { SQL } from 'drizzle-orm';
import { CATALOG_READERS } from '@contract/records/catalog';
import { actsAs, SELLERS } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { plans, questions, services } from '../schema/catalog';

const forReaders = (actor: Actor): SQL => (actsAs(actor, ...CATALOG_READERS) ? ALL_ROWS : NO_ROWS);

export const serviceScope = defineScope('service', services, forReaders);
export const questionScope = defineScope('question', questions, forReaders);
export const planScope = defineScope('plan', plans, (actor) => (actsAs(actor, ...SELLERS) ? ALL_ROWS : NO_ROWS));
