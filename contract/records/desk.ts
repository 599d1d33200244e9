import { defineRecords } from '../resource/records';
import { Pin } from '../schemas/desk';
import { WRITERS } from './checks';

export const pinRecords = defineRecords('pins', {
  readers: WRITERS,
  views: [Pin],
  under: ['assessments'],
  only: 'nested lists',
  filters: ['findingId', 'resolved'],
  sort: ['createdAt'],
});

declare module '../api' {
  interface Declared {
    pinRecords: typeof pinRecords.calls;
  }
}
