import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { ProjectChanges, ProjectDetails, ProjectProgress } from '../schemas/projects';

export const projectRecords = defineRecords('projects', {
  readers: ROLES.filter((role) => role !== 'proofreader'),
  views: [ProjectProgress, ProjectDetails],
  under: ['customers'],
  search: ['name', 'customer'],
  filters: ['customerId', 'stage', 'type'],
  sort: ['name', 'customer', 'stage', 'startsOn'],
  writes: { manager: ProjectChanges },
});

declare module '../api' {
  interface Declared {
    projectRecords: typeof projectRecords.calls;
  }
}
