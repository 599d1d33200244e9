import { sql } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { Report } from '@contract/schemas/files';
import { reportScope } from '../../access/files';
import { defineResource } from '../../platform/resource/resource';
import { reports } from '../../schema/files';

export const reportResource = defineResource({
  name: 'report',
  plural: 'reports',
  scope: reportScope,
  readers: ROLES.filter((role) => role !== 'sales'),
  computed: () => ({ url: sql<string>`'/api/reports/' || ${reports.id} || '/file'` }),
  views: [Report],
  search: ['name'],
  filters: ['kind', 'format', 'status'],
  sort: ['-createdAt', 'name'],
});
