import { Warnings } from '@contract/schemas/common';
import { TeamPlace } from '@contract/schemas/projects';
import { customerScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { projects } from '../../schema/projects';
import { removeFromScope } from './commands';
import { projectResource } from './resource';
import { leaveTeam, setPlace } from './team';

export { addToScope, moveScope, createProject, grantProjects } from './commands';
export { joinTeam, placeWarnings, stayWarnings } from './team';
export { recordSoldServices } from './sold-services';
export { projectResource };

const onTeam = {
  roles: ['manager'],
  subject: projectScope,
  reply: { project: projectResource.schema, warnings: Warnings },
} as const;

export const projectsModule: Module = {
  routes: [
    ...resourceRoutes(projectResource, { path: 'customers', scope: customerScope, link: projects.customerId }),
    command(
      '/projects/:id/team',
      { ...onTeam, summary: "Put an engineer on a project's team, or change when they leave it", body: TeamPlace },
      async ({ work, params, body }) => ({
        warnings: await setPlace(work, params.id, body),
        project: await projectResource.show(work, params.id),
      }),
    ),
    removal(
      '/projects/:id/team/:userId',
      { ...onTeam, summary: "Take an engineer off a project's team" },
      async ({ work, params }) => ({
        warnings: await leaveTeam(work, params.id, params.userId),
        project: await projectResource.show(work, params.id),
      }),
    ),
    removal(
      '/projects/:id/scope/:assetId',
      { summary: "Take an asset out of a project's scope", roles: ['manager'], subject: projectScope, reply: {} },
      async ({ work, params }) => {
        await removeFromScope(work, params.id, params.assetId);
        return {};
      },
    ),
  ],
};
