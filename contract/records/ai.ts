import { defineRecords } from '../resource/records';
import { AiCall, AiConsent } from '../schemas/ai';

export const aiCallRecords = defineRecords('aicalls', {
  readers: ['admin'],
  views: [AiCall],
  only: 'lists',
  filters: ['customerId', 'recordId', 'task', 'outcome'],
  sort: ['-createdAt', 'task', 'user', 'customer', 'outcome', 'inputTokens', 'outputTokens'],
});

export const aiConsentRecords = defineRecords('aiconsents', {
  readers: ['admin'],
  views: [AiConsent],
  only: 'lists',
  search: ['customer', 'host'],
  sort: ['customer', 'createdAt'],
});

declare module '../api' {
  interface Declared {
    aiConsentRecords: typeof aiConsentRecords.calls;
    aiCallRecords: typeof aiCallRecords.calls;
  }
}
