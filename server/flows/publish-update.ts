import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { Version } from '@contract/schemas/common';
import { Attachment, AttachmentChanges } from '@contract/schemas/status-updates';
import { listOf } from '@contract/text';
import { statusUpdateScope } from '../access/collaboration';
import { findingResource, publishFinding } from '../modules/findings';
import { attachFinding, describeAttachment, markEnded, statusUpdateResource } from '../modules/status-updates';
import type { Work } from '../platform/context';
import { conflict } from '../platform/errors';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';

/** Shows a status update to the customer and publishes its findings, or does neither. */
export async function endStatusUpdate(
  work: Work,
  id: string,
  { version }: { version?: number } = {},
): Promise<{ id: string }> {
  const carried = await markEnded(work, id, version);
  const drafts = carried.filter(({ writing }) => writing === 'draft').map(({ reference }) => reference);
  if (drafts.length > 0) {
    const subject = `${listOf(drafts)} ${drafts.length === 1 ? 'is' : 'are'}`;
    throw conflict(`${subject} in the state “draft”. Every finding must be marked ready before this update is ended.`);
  }
  for (const finding of carried) await publishFinding(work, finding);
  return { id };
}

const onFinding = {
  roles: TEAM,
  subject: statusUpdateScope,
  reply: { finding: findingResource.schema.extend({ details: z.string() }) },
};

export const publishUpdateFlow: Module = {
  routes: [
    recordCommand(
      statusUpdateResource,
      '/statusupdates/:id/end',
      {
        summary: 'End a status update, which shows it to the customer and publishes its findings',
        roles: TEAM,
        body: z.object({ version: Version }),
      },
      endStatusUpdate,
    ),
    command(
      '/statusupdates/:id/findings',
      { ...onFinding, summary: "Attach one of the project's findings to an open status update", body: Attachment },
      async ({ work, params, body }) => {
        const details = await attachFinding(work, params.id, body);
        return { finding: { ...(await findingResource.show(work, body.findingId)), details } };
      },
    ),
    command(
      '/statusupdates/:id/findings/:findingId',
      { ...onFinding, summary: 'Change what a status update says about a finding', body: AttachmentChanges },
      async ({ work, params: { id, findingId }, body }) => {
        await describeAttachment(work, id, { ...body, findingId });
        return { finding: { ...(await findingResource.show(work, findingId)), details: body.details } };
      },
    ),
  ],
};
