import { statusUpdateCalls } from '@contract/calls/status-updates';
import { TEAM } from '@contract/roles';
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

const call = { roles: TEAM, subject: statusUpdateScope };

export default {
  jobs: [mailStatusUpdate],
  routes: [
    ...resourceRoutes(statusUpdateResource, {
      path: 'assessments',
      scope: assessmentScope,
      link: statusUpdates.assessmentId,
    }),
    recordCommand(
      statusUpdateResource,
      statusUpdateCalls['POST /assessments/:id/statusupdates'],
      { roles: TEAM, subject: assessmentScope },
      openStatusUpdate,
    ),
    removal(statusUpdateCalls['DELETE /statusupdates/:id'], { ...call }, async ({ work, params }) => {
      await deleteStatusUpdate(work, params.id);
      return {};
    }),
    removal(
      statusUpdateCalls['DELETE /statusupdates/:id/findings/:findingId'],
      { ...call },
      async ({ work, params }) => {
        await detachFinding(work, params.id, params.findingId);
        return {};
      },
    ),
  ],
} satisfies Module;
