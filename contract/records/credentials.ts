import { assessmentLifecycle } from '../lifecycles/assessments';
import { defineRecords } from '../resource/records';
import { Credential } from '../schemas/credentials';

export const CREDENTIAL_HOLDERS = assessmentLifecycle.moves.handOverCredentials.who;

export const credentialRecords = defineRecords('credentials', {
  readers: CREDENTIAL_HOLDERS,
  views: [Credential],
  under: ['assessments'],
  only: 'nested lists',
  sort: ['createdAt', 'label'],
});

declare module '../api' {
  interface Declared {
    credentialRecords: typeof credentialRecords.calls;
  }
}
