import { z } from 'zod';
import { defineCalls } from '../call';
import { commentRecords } from '../records/comments';
import { NewComment, Participant } from '../schemas/remediation';

export const commentCalls = defineCalls({
  'POST /findings/:id/comments': {
    summary: 'Comment on a finding. @ and a name mentions someone',
    body: NewComment,
    reply: commentRecords.reply,
  },
  'DELETE /comments/:id': { summary: 'Delete your own comment', reply: {} },
  'GET /findings/:id/people': { summary: 'Who can be mentioned or assigned', reply: { people: z.array(Participant) } },
});

declare module '../api' {
  interface Declared {
    commentCalls: typeof commentCalls;
  }
}
