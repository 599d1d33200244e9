import { defineCalls } from '../call';
import { viewRecords } from '../records/views';
import { SavedViewInput } from '../schemas/lists';

export const viewCalls = defineCalls({
  'POST /views': {
    summary: 'Save a view, in place of any of that name',
    body: SavedViewInput,
    reply: viewRecords.reply,
  },
  'DELETE /views/:id': { summary: 'Delete a saved view', reply: {} },
});

declare module '../api' {
  interface Declared {
    viewCalls: typeof viewCalls;
  }
}
