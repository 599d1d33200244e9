import { FIXERS } from '../lifecycles/findings';
import { defineRecords } from '../resource/records';
import { FindingComment } from '../schemas/remediation';

export const commentRecords = defineRecords('comments', {
  readers: FIXERS,
  views: [FindingComment],
  under: ['findings'],
  only: 'nested lists',
  filters: ['internal'],
  sort: ['createdAt'],
});

declare module '../api' {
  interface Declared {
    commentRecords: typeof commentRecords.calls;
  }
}
