import { projectCalls } from '@contract/calls/projects';
import { customerScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { projects } from '../../schema/projects';
import { removeTarget } from './commands';
import { projectResource } from './resource';
import { leaveTeam, setPlace } from './team';

export { addTargets, moveTargets, removeTarget, createProject, grantProjects } from './commands';
export { handOverPlaces, joinTeam, placeWarnings, stayWarnings } from './team';
export { recordSoldServices } from './sold-services';
export { projectResource };

const onTeam = {
  roles: ['manager'],
  subject: projectScope,
} as const;

export default {
  routes: [
    ...resourceRoutes(projectResource, { path: 'customers', scope: customerScope, link: projects.customerId }),
    command(projectCalls['POST /projects/:id/team'], { ...onTeam }, async ({ work, params, body }) => ({
      warnings: await setPlace(work, params.id, body),
      project: await projectResource.show(work, params.id),
    })),
    removal(projectCalls['DELETE /projects/:id/team/:userId'], { ...onTeam }, async ({ work, params }) => ({
      warnings: await leaveTeam(work, params.id, params.userId),
      project: await projectResource.show(work, params.id),
    })),
    removal(
      projectCalls['DELETE /projects/:id/scope/:assetId'],
      { roles: ['manager'], subject: projectScope },
      async ({ work, params }) => {
        await removeTarget(work, params.id, params.assetId);
        return {};
      },
    ),
  ],
} satisfies Module;
