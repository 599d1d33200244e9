import { eq, inArray } from 'drizzle-orm';
import { alertCalls } from '@contract/calls/alerts';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { alertRecords } from '@contract/records/alerts';
import { ROLES } from '@contract/roles';
import { AlertChoices } from '@contract/schemas/alerts';
import { alertWriter, defaultChoices } from '../../access/alerts';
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

const alertResource = defineResource(alertRecords, {
  scope: alertScope,
  keepsHistory: false,
  computed: (actor) => ({
    finding: findingReference(actor, alerts.findingId),
    project: referenceTo(projects, alerts.projectId),
  }),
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

const onProject = { roles: RESULT_READERS, subject: projectScope };

export default {
  jobs: [mailAlerts],
  routines: [closeDigests],
  routes: [
    // The search of everything would only repeat the findings.
    { ...listRoute(alertResource), lists: undefined },
    command(
      alertCalls['POST /alerts/read'],
      {
        roles: ROLES,
        openToUnconfirmed: true,
      },
      async ({ work, body: { ids } }) => {
        const own = allOf(eq(alerts.userId, work.actor.userId), ids && inArray(alerts.id, ids));
        await alertWriter.touchMany(work.db, own, { read: true });
        return {};
      },
    ),
    read(alertCalls['GET /projects/:id/alerts'], { ...onProject }, async ({ context, params }) => ({
      alerts: await choicesIn(context, (await loadProjectForResults(context, params.id)).id),
    })),
    command(alertCalls['POST /projects/:id/alerts'], { ...onProject }, async ({ work, params, body }) => {
      const { id: projectId, customerId } = await loadProjectForResults(work, params.id);
      const choices = { ...(await choicesIn(work, projectId)), ...body };
      await work.db
        .insert(alertChoices)
        .values({ projectId, customerId, userId: work.actor.userId, choices })
        .onConflictDoUpdate({ target: [alertChoices.projectId, alertChoices.userId], set: { choices } });
      await work.record('alert.chosen', { id: projectId, customerId }, Object.keys(body));
      return { alerts: choices };
    }),
  ],
} satisfies Module;
