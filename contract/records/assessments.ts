import { z } from 'zod';
import { STAGES } from '../lifecycles/assessments';
import { defineRecords } from '../resource/records';
import { CUSTOMER_ROLES, ROLES, TEAM } from '../roles';
import {
  AssessmentChanges,
  AssessmentProgress,
  CustomerAssessment,
  ReportTextChanges,
  StaffAssessment,
} from '../schemas/assessments';
import { CustomerStep, TeamStep } from '../schemas/checklists';
import { Id } from '../schemas/common';

export const checklistRecords = defineRecords('steps', {
  readers: [...TEAM, ...CUSTOMER_ROLES],
  views: [CustomerStep, TeamStep],
  under: ['assessments'],
  only: 'nested lists',
  search: ['text', 'code'],
  filters: ['state'],
  sort: ['position'],
});

export const assessmentRecords = defineRecords('assessments', {
  readers: ROLES,
  views: [AssessmentProgress, CustomerAssessment, StaffAssessment],
  under: ['customers'],
  search: ['name', 'customer', 'project'],
  filters: ['stage', 'customerId', 'projectId', 'proofreaderId', 'authorized', 'onHold', 'late'],
  namedFilters: { engineerId: z.union([Id, z.array(Id)]), bookedFor: Id, maxStage: z.enum(STAGES) },
  sort: ['number', 'name', 'customer', 'project', 'stage', 'startsOn', 'endsOn', 'deliveredAt', 'proofreadingDueAt'],
  writes: { manager: AssessmentChanges, engineer: AssessmentChanges, proofreader: ReportTextChanges },
});

declare module '../api' {
  interface Declared {
    checklistRecords: typeof checklistRecords.calls;
    assessmentRecords: typeof assessmentRecords.calls;
  }
}
