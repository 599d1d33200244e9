import { defineRecords } from '../resource/records';
import { Deletion, KeptDocument } from '../schemas/deletions';

export const deletionRecords = defineRecords('deletions', {
  readers: ['admin'],
  views: [Deletion],
  only: 'lists',
  search: ['name'],
  sort: ['purgeOn', 'name'],
});

export const keptDocumentRecords = defineRecords('keptdocuments', {
  readers: ['admin'],
  views: [KeptDocument],
  only: 'lists',
  search: ['customerName', 'name', 'signerName', 'targets'],
  filters: ['kind'],
  sort: ['-signedAt', 'customerName'],
});

declare module '../api' {
  interface Declared {
    deletionRecords: typeof deletionRecords.calls;
    keptDocumentRecords: typeof keptDocumentRecords.calls;
  }
}
