import { z } from 'zod';
import { defineCalls } from '../call';
import { findingRecords } from '../records/findings';
import { statusUpdateRecords } from '../records/status-updates';
import { anyView } from '../resource/views';
import { Version } from '../schemas/common';
import { Attachment, AttachmentChanges, NewStatusUpdate } from '../schemas/status-updates';

const CarriedFinding = anyView(findingRecords.views).extend({ details: z.string() });

export const statusUpdateCalls = defineCalls({
  'POST /statusupdates/:id/end': {
    summary: 'End a status update, which shows it to the customer and publishes its findings',
    body: z.object({ version: Version }),
    reply: statusUpdateRecords.reply,
  },
  'POST /statusupdates/:id/findings': {
    summary: "Attach one of the project's findings to an open status update",
    body: Attachment,
    reply: { finding: CarriedFinding },
  },
  'POST /statusupdates/:id/findings/:findingId': {
    summary: 'Change what a status update says about a finding',
    body: AttachmentChanges,
    reply: { finding: CarriedFinding },
  },
  'POST /assessments/:id/statusupdates': {
    summary: 'Open a status update',
    body: NewStatusUpdate,
    reply: statusUpdateRecords.reply,
  },
  'DELETE /statusupdates/:id': { summary: 'Discard an open status update', reply: {} },
  'DELETE /statusupdates/:id/findings/:findingId': {
    summary: 'Take a finding out of an open status update',
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    statusUpdateCalls: typeof statusUpdateCalls;
  }
}
