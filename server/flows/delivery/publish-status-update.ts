import { statusUpdateCalls } from '@contract/calls/status-updates';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { listOf } from '@contract/text';
import { statusUpdateScope } from '../../access/collaboration';
import { findingResource, publishFinding } from '../../modules/findings';
import { attachFinding, describeAttachment, markEnded, statusUpdateResource } from '../../modules/status-updates';
import type { Work } from '../../platform/context';
import { conflict } from '../../platform/errors';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';

/** Shows a status update to the customer and publishes its findings, or does neither. */
export async function endStatusUpdate(
  work: Work,
  id: string,
  { version }: { version?: number } = {},
): Promise<{ id: string }> {
  const carried = await markEnded(work, id, version);
  const drafts = carried.filter(({ writing }) => writing === 'draft').map(({ reference }) => reference);
  if (drafts.length > 0) {
    throw conflict(
      t(
        '{drafts} {count, plural, one {is} other {are}} in the state “draft”. Every finding must be marked ready before this update is ended.',
        { drafts: listOf(drafts), count: drafts.length },
      ),
    );
  }
  for (const finding of carried) await publishFinding(work, finding);
  return { id };
}

const onFinding = {
  roles: TEAM,
  subject: statusUpdateScope,
};

export const publishUpdateFlow: Module = {
  routes: [
    recordCommand(
      statusUpdateResource,
      statusUpdateCalls['POST /statusupdates/:id/end'],
      {
        roles: TEAM,
      },
      endStatusUpdate,
    ),
    command(statusUpdateCalls['POST /statusupdates/:id/findings'], { ...onFinding }, async ({ work, params, body }) => {
      const details = await attachFinding(work, params.id, body);
      return { finding: { ...(await findingResource.show(work, body.findingId)), details } };
    }),
    command(
      statusUpdateCalls['POST /statusupdates/:id/findings/:findingId'],
      { ...onFinding },
      async ({ work, params: { id, findingId }, body }) => {
        await describeAttachment(work, id, { ...body, findingId });
        return { finding: { ...(await findingResource.show(work, findingId)), details: body.details } };
      },
    ),
  ],
};
