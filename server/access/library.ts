import { WRITERS } from '@contract/records/checks';
import { actsAs, TEAM } from '@contract/roles';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { checklists } from '../schema/checklists';
import { libraryImages } from '../schema/desk';
import { imports } from '../schema/imports';
import { defineOwnedScope } from './deletions';

export const importScope = defineOwnedScope('import', imports, (actor) =>
  actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS,
);

export const libraryScope = defineScope('checklist', checklists, (actor) =>
  actsAs(actor, ...TEAM) ? ALL_ROWS : NO_ROWS,
);

export const libraryImageScope = defineScope('image', libraryImages, (actor) =>
  actsAs(actor, ...WRITERS) ? ALL_ROWS : NO_ROWS,
);
