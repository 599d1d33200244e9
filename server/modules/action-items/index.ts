import { z } from 'zod';
import { ActionItemChanges, NewActionItem, Participant } from '@contract/schemas/action-items';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { actionItems } from '../../schema/action-items';
import { changeActionItem, completeActionItem, createActionItem, deleteActionItem, participantsOf } from './commands';
import { mailOwner, remindOwners } from './reminders';
import { actionItemResource, PARTICIPANTS } from './resource';

export { completeActionItem, createActionItem, handOverActionItems, openItemsOf } from './commands';

const call = { roles: PARTICIPANTS, subject: assessmentScope };
const reply = { actionItem: actionItemResource.schema };

export const actionItemsModule: Module = {
  routes: [
    ...resourceRoutes(actionItemResource, {
      path: 'assessments',
      scope: assessmentScope,
      link: actionItems.assessmentId,
    }),
    read(
      '/assessments/:id/participants',
      { ...call, summary: 'Those who can own an action item', reply: { participants: z.array(Participant) } },
      async ({ context, params }) => ({
        participants: await participantsOf(context, await loadAssessmentAsInsider(context, params.id)),
      }),
    ),
    recordCommand(
      actionItemResource,
      '/assessments/:id/actionitems',
      { ...call, summary: 'Add an action item', body: NewActionItem },
      createActionItem,
    ),
    command(
      '/assessments/:id/actionitems/:itemId',
      { ...call, summary: 'Change an open action item', body: ActionItemChanges, reply },
      async ({ work, params, body }) => {
        await changeActionItem(work, params.id, params.itemId, body);
        return { actionItem: await actionItemResource.show(work, params.itemId) };
      },
    ),
    command(
      '/assessments/:id/actionitems/:itemId/complete',
      { ...call, summary: 'Complete an action item', reply },
      async ({ work, params }) => {
        await completeActionItem(work, params.id, params.itemId);
        return { actionItem: await actionItemResource.show(work, params.itemId) };
      },
    ),
    removal(
      '/assessments/:id/actionitems/:itemId',
      { ...call, summary: 'Delete an action item', reply: {} },
      async ({ work, params }) => {
        await deleteActionItem(work, params.id, params.itemId);
        return {};
      },
    ),
  ],
  jobs: [mailOwner],
  routines: [remindOwners],
};
