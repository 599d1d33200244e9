import { actionItemCalls } from '@contract/calls/action-items';
import { PARTICIPANTS } from '@contract/records/action-items';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { actionItems } from '../../schema/action-items';
import {
  changeActionItem,
  completeActionItem,
  createActionItem,
  deleteActionItem,
  participantsOf,
  reopenActionItem,
} from './commands';
import { mailOwner, remindOwners } from './reminders';
import { actionItemResource } from './resource';

export { completeActionItem, createActionItem, handOverActionItems, openItemsOf } from './commands';

const call = { roles: PARTICIPANTS, subject: assessmentScope };

export default {
  routes: [
    ...resourceRoutes(actionItemResource, {
      path: 'assessments',
      scope: assessmentScope,
      link: actionItems.assessmentId,
    }),
    read(actionItemCalls['GET /assessments/:id/participants'], { ...call }, async ({ context, params }) => ({
      participants: await participantsOf(context, await loadAssessmentAsInsider(context, params.id)),
    })),
    recordCommand(
      actionItemResource,
      actionItemCalls['POST /assessments/:id/actionitems'],
      { ...call },
      createActionItem,
    ),
    command(
      actionItemCalls['POST /assessments/:id/actionitems/:itemId'],
      { ...call },
      async ({ work, params, body }) => {
        await changeActionItem(work, params.id, params.itemId, body);
        return { actionItem: await actionItemResource.show(work, params.itemId) };
      },
    ),
    command(
      actionItemCalls['POST /assessments/:id/actionitems/:itemId/complete'],
      { ...call },
      async ({ work, params }) => {
        await completeActionItem(work, params.id, params.itemId);
        return { actionItem: await actionItemResource.show(work, params.itemId) };
      },
    ),
    command(
      actionItemCalls['POST /assessments/:id/actionitems/:itemId/reopen'],
      { ...call },
      async ({ work, params }) => {
        await reopenActionItem(work, params.id, params.itemId);
        return { actionItem: await actionItemResource.show(work, params.itemId) };
      },
    ),
    removal(actionItemCalls['DELETE /assessments/:id/actionitems/:itemId'], { ...call }, async ({ work, params }) => {
      await deleteActionItem(work, params.id, params.itemId);
      return {};
    }),
  ],
  jobs: [mailOwner],
  routines: [remindOwners],
} satisfies Module;
