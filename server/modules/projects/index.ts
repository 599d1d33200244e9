import { customerScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import { removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { projects } from '../../schema/projects';
import { removeFromScope } from './commands';
import { projectResource } from './resource';

export { addToScope, createProject, grantProjects, joinTeam } from './commands';
export { projectResource };

export const projectsModule: Module = {
  routes: [
    ...resourceRoutes(projectResource, { path: 'customers', scope: customerScope, link: projects.customerId }),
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
