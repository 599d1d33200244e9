import { desc, eq, type SQL } from 'drizzle-orm';
import { credentialCalls } from '@contract/calls/credentials';
import { t } from '@contract/i18n';
import { CREDENTIAL_HOLDERS, credentialRecords } from '@contract/records/credentials';
import { NewCredential } from '@contract/schemas/credentials';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { credentialScope } from '../../access/collaboration';
import { isEngineerOn } from '../../access/standing';
import { auditEntries } from '../../platform/audit';
import type { Work } from '../../platform/context';
import { allOf, jsonRows, lookUp, referenceTo } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { justMade } from '../../platform/repeats';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { credentials, type CredentialRow } from '../../schema/preparation';
import { users } from '../../schema/users';

const views = jsonRows(
  auditEntries,
  { name: lookUp(users.name, users, eq(users.id, auditEntries.actorId)), at: auditEntries.createdAt },
  allOf(eq(auditEntries.recordId, credentials.id), eq(auditEntries.action, 'credential.viewed')),
  desc(auditEntries.sequence),
);

const credentialResource = defineResource(credentialRecords, {
  scope: credentialScope,
  secrets: ['secret'],
  computed: (actor) => ({
    createdBy: referenceTo(users, credentials.createdById),
    views,
    isEngineer: isEngineerOn(actor, credentials.projectId),
  }),
  can: ({ isEngineer }) => (isEngineer ? ['reveal', 'delete'] : ['delete']),
});

export async function handOverCredential(
  work: Work,
  assessmentId: string,
  input: NewCredential,
): Promise<CredentialRow> {
  // The lock keeps one from arriving just after the closing has erased the rest.
  const { projectId, customerId } = (await lockAssessmentFor(work, assessmentId, 'handOverCredentials')).assessment;
  const { secrets } = work.runtime;
  const values = { assessmentId, projectId, customerId, label: input.label, createdById: work.actor.userId };
  const repeated = await justMade(work, credentials, values);
  if (repeated && secrets.decrypt(repeated.secret) === input.secret) return repeated;
  return credentialResource.insert(work, { ...values, secret: secrets.encrypt(input.secret) }, 'handed-over');
}

/** The view is in the audit log before the secret leaves. */
async function reveal(work: Work, id: string): Promise<string> {
  const credential = await credentialScope.load(work, id);
  if (
    !(await work.db.$count(credentials, allOf(eq(credentials.id, id), isEngineerOn(work.actor, credentials.projectId))))
  )
    throw forbidden(t("Only the project's engineers can read test credentials."));
  await work.record('credential.viewed', credential);
  return work.runtime.secrets.decrypt(credential.secret);
}

async function erase(work: Work, which: SQL): Promise<void> {
  for (const credential of await credentialResource.removeAll(work, which, 'erased')) {
    await work.record('assessment.credential-erased', { ...credential, id: credential.assessmentId });
  }
}

export const eraseCredentials = (work: Work, assessmentId: string): Promise<void> =>
  erase(work, eq(credentials.assessmentId, assessmentId));

export default {
  live: [credentialResource],
  routes: [
    listRoute(credentialResource, { path: 'assessments', scope: assessmentScope, link: credentials.assessmentId }),
    recordCommand(
      credentialResource,
      credentialCalls['POST /assessments/:id/credentials'],
      { roles: CREDENTIAL_HOLDERS, subject: assessmentScope },
      handOverCredential,
    ),
    command(
      credentialCalls['POST /credentials/:id/reveal'],
      {
        roles: ['engineer'],
        subject: credentialScope,
      },
      async ({ work, params }) => ({ secret: await reveal(work, params.id) }),
    ),
    removal(
      credentialCalls['DELETE /credentials/:id'],
      { roles: CREDENTIAL_HOLDERS, subject: credentialScope },
      async ({ work, params }) => {
        await erase(work, eq(credentials.id, (await credentialScope.lock(work, params.id)).id));
        return {};
      },
    ),
  ],
} satisfies Module;
