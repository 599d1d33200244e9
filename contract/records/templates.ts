import { defineRecords } from '../resource/records';
import { FindingTemplate } from '../schemas/templates';
import { WRITERS } from './checks';

export const templateRecords = defineRecords('findingtemplates', {
  readers: WRITERS,
  views: [FindingTemplate],
  search: ['title', 'tags', 'category', 'cwe', 'description', 'scannerRules'],
  filters: ['severity', 'category', 'tags', 'stepCodes'],
  sort: ['title', 'severity', 'category', 'cwe'],
});

declare module '../api' {
  interface Declared {
    templateRecords: typeof templateRecords.calls;
  }
}
