import { TEAM } from '@contract/roles';
import { NewStatusUpdate } from '@contract/schemas/status-updates';
import { assessmentScope } from '../../access/assessments';
import { statusUpdateScope } from '../../access/collaboration';
import { removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { statusUpdates } from '../../schema/status-updates';
import { deleteStatusUpdate, detachFinding, openStatusUpdate } from './commands';
import { mailStatusUpdate } from './mail';
import { statusUpdateResource } from './resource';

export { attachFinding, describeAttachment, markEnded, openStatusUpdate } from './commands';
export { statusUpdateResource };

const call = { roles: TEAM, subject: statusUpdateScope, reply: {} };

export const statusUpdatesModule: Module = {
  jobs: [mailStatusUpdate],
  routes: [
    ...resourceRoutes(statusUpdateResource, {
      path: 'assessments',
      scope: assessmentScope,
      link: statusUpdates.assessmentId,
    }),
    recordCommand(
      statusUpdateResource,
      '/assessments/:id/statusupdates',
      { summary: 'Open a status update', roles: TEAM, subject: assessmentScope, body: NewStatusUpdate },
      openStatusUpdate,
    ),
    removal('/statusupdates/:id', { ...call, summary: 'Discard an open status update' }, async ({ work, params }) => {
      await deleteStatusUpdate(work, params.id);
      return {};
    }),
    removal(
      '/statusupdates/:id/findings/:findingId',
      { ...call, summary: 'Take a finding out of an open status update' },
      async ({ work, params }) => {
        await detachFinding(work, params.id, params.findingId);
        return {};
      },
    ),
  ],
};
