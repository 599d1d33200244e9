import { eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { LIMITS } from '@contract/limits';
import { ROLES } from '@contract/roles';
import { AlertChoices, InboxAlert } from '@contract/schemas/alerts';
import { Id } from '@contract/schemas/common';
import { defaultChoices } from '../../access/alerts';
import { findingReference, loadProjectForResults } from '../../access/findings';
import { projectScope } from '../../access/projects';
import { alertScope } from '../../access/remediation';
import { isEngineerOn } from '../../access/standing';
import type { Context } from '../../platform/context';
import { allOf, referenceTo } from '../../platform/database/sql';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { projects } from '../../schema/projects';
import { alertChoices, alerts } from '../../schema/remediation';
import { closeDigests, mailAlerts } from './mail';

const alertResource = defineResource({
  name: 'alert',
  plural: 'alerts',
  scope: alertScope,
  readers: ROLES,
  computed: (actor) => ({
    finding: findingReference(actor, alerts.findingId),
    project: referenceTo(projects, alerts.projectId),
  }),
  views: [InboxAlert],
  search: ['finding', 'project'],
  filters: ['read', 'kind'],
  sort: ['-createdAt'],
});

async function choicesIn({ db, actor }: Context, projectId: string): Promise<AlertChoices> {
  const [stored] = await db
    .select()
    .from(alertChoices)
    .where(allOf(eq(alertChoices.projectId, projectId), eq(alertChoices.userId, actor.userId)));
  if (stored) return stored.choices;
  const places = await db.$count(projects, allOf(eq(projects.id, projectId), isEngineerOn(actor, projects.id)));
  return defaultChoices(actor.accountType, places > 0);
}

const onProject = { roles: RESULT_READERS, subject: projectScope, reply: { alerts: AlertChoices } };

export const alertsModule: Module = {
  jobs: [mailAlerts],
  routines: [closeDigests],
  routes: [
    // The search of everything would only repeat the findings.
    { ...listRoute(alertResource), lists: undefined },
    command(
      '/alerts/read',
      {
        summary: "Mark some of the caller's alerts as read, or without ids all of them",
        roles: ROLES,
        openToUnconfirmed: true,
        body: z.object({ ids: z.array(Id).max(LIMITS.listRows).optional() }),
        reply: {},
      },
      async ({ work, body: { ids } }) => {
        const own = allOf(eq(alerts.userId, work.actor.userId), ids && inArray(alerts.id, ids));
        await work.db.update(alerts).set({ read: true }).where(own);
        return {};
      },
    ),
    read(
      '/projects/:id/alerts',
      { ...onProject, summary: 'What the caller hears about in a project' },
      async ({ context, params }) => ({
        alerts: await choicesIn(context, (await loadProjectForResults(context, params.id)).id),
      }),
    ),
    command(
      '/projects/:id/alerts',
      { ...onProject, summary: 'Choose what to hear about in a project', body: AlertChoices.partial().strict() },
      async ({ work, params, body }) => {
        const { id: projectId, customerId } = await loadProjectForResults(work, params.id);
        const choices = { ...(await choicesIn(work, projectId)), ...body };
        await work.db
          .insert(alertChoices)
          .values({ projectId, customerId, userId: work.actor.userId, choices })
          .onConflictDoUpdate({ target: [alertChoices.projectId, alertChoices.userId], set: { choices } });
        await work.record('alert.chosen', { id: projectId, customerId }, Object.keys(body));
        return { alerts: choices };
      },
    ),
  ],
};
