import { z } from 'zod';
import { defineCalls } from '../call';
import { uploadRecords } from '../records/uploads';
import { ImageEdit } from '../schemas/desk';

export const uploadCalls = defineCalls({
  'POST /uploads/:id/edit': {
    summary: 'Crop, mark or black out an image. The original is destroyed',
    body: ImageEdit,
    reply: uploadRecords.reply,
  },
  'POST /assessments/:id/uploads': {
    summary: 'Upload a file or a screenshot',
    form: z.object({
      shared: z.enum(['true', 'false']).optional(),
      notebook: z.literal('true').optional().describe('Keeps it to the team, with its notes'),
      file: z.file(),
    }),
    reply: uploadRecords.reply,
  },
  'POST /assessments/:id/uploads/:uploadId': {
    summary: 'Share a file with the customer, or stop sharing it',
    body: z.object({ shared: z.boolean() }),
    reply: uploadRecords.reply,
  },
  'DELETE /assessments/:id/uploads/:uploadId': { summary: 'Delete a file that nothing shows', reply: {} },
  'GET /uploads/:id/file': { summary: "An upload's content", reply: 'raw' },
});

declare module '../api' {
  interface Declared {
    uploadCalls: typeof uploadCalls;
  }
}
