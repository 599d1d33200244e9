import { isNotNull, sql } from 'drizzle-orm';
import { deletionRecords, keptDocumentRecords } from '@contract/records/deletions';
import { deletionScope, keptDocumentScope } from '../../access/deletions';
import { onlyWhere, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { deletions, keptDocuments } from '../../schema/deletions';
import { users } from '../../schema/users';

export const deletionResource = defineResource(deletionRecords, {
  scope: deletionScope,
  computed: () => ({ deletedBy: referenceTo(users, deletions.deletedById) }),
  can: ({ purgeOn }, { today }) => (purgeOn > today ? ['undo', 'purge'] : ['purge']),
});

const address = sql`'/api/keptdocuments/' || ${keptDocuments.id}`;

export const keptDocumentResource = defineResource(keptDocumentRecords, {
  scope: keptDocumentScope,
  computed: () => ({
    url: sql<string>`(${address} || '/file')`,
    paperUrl: onlyWhere(isNotNull(keptDocuments.paper), sql`${address} || '/paper'`),
  }),
  exported: ['customerName', 'kind', 'name', 'signerName', 'signedAt', 'targets'],
});
