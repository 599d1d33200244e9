import { z } from 'zod';
import { t } from '../i18n';
import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { Id } from '../schemas/common';
import { PublishedFinding, StaffFinding } from '../schemas/findings';
import { FigureFilter } from '../schemas/insights';

export const findingRecords = defineRecords('findings', {
  readers: ROLES.filter((role) => role !== 'sales'),
  views: [PublishedFinding, StaffFinding],
  search: ['title', 'reference', 'category', 'description'],
  filters: ['projectId', 'customerId', 'severity', 'status', 'category', 'writing', 'assigneeId'],
  namedFilters: {
    figure: FigureFilter,
    deadline: z.preprocess((value) => [value].flat(), z.array(z.enum(['overdue', 'soon', 'asked']))),
    custom: z
      .preprocess(
        (value) => [value].flat(),
        z.array(z.string().regex(/^\w+:/, { error: () => t('Write it as key:value.') })).max(100),
      )
      .describe('key:value of a finding field'),
    control: z.preprocess(
      (value) => [value].flat(),
      z.array(z.string().regex(/^\w+:[\w.]+$/, { error: () => t('Write it as pci:6.2.4.') })).max(100),
    ),
    assetId: Id,
    openOn: Id,
    closedOn: Id,
    assessmentId: Id,
  },
  sort: [
    '-severity',
    'title',
    'number',
    'reference',
    'status',
    'cvssScore',
    'project',
    'customer',
    'dueOn',
    'urgency',
    'assignee',
    'publishedAt',
  ],
});

declare module '../api' {
  interface Declared {
    findingRecords: typeof findingRecords.calls;
  }
}
