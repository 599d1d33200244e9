import { scanLifecycle } from '@contract/lifecycles/scans';
import { TEAM } from '@contract/roles';
import { Observation, Scan } from '@contract/schemas/scans';
import { observationScope, scanScope } from '../../access/scans';
import { referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { customers } from '../../schema/companies';
import { projects } from '../../schema/projects';
import { scans } from '../../schema/scans';
import { users } from '../../schema/users';

export const scanResource = defineResource({
  name: 'scan',
  plural: 'scans',
  scope: scanScope,
  readers: TEAM,
  computed: () => ({
    customer: referenceTo(customers, scans.customerId),
    project: referenceTo(projects, scans.projectId),
    createdBy: referenceTo(users, scans.createdById),
  }),
  views: [Scan],
  search: ['name', 'customer', 'project'],
  filters: ['projectId', 'customerId', 'status', 'format'],
  sort: ['-createdAt', 'name', 'project', 'status'],
  can: (scan, actor) => scanLifecycle.open(scan.status, actor),
});

export const observationResource = defineResource({
  name: 'observation',
  plural: 'observations',
  scope: observationScope,
  readers: TEAM,
  views: [Observation],
  search: ['title', 'host', 'place', 'ruleId'],
  filters: ['scanId', 'severity', 'status', 'ruleId', 'host'],
  sort: ['-severity', 'title', 'host', 'status'],
});
