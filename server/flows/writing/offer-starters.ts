import { notebookCalls } from '@contract/calls/notebook';
import { addStarterChecklists, missingChecklists } from '../../modules/checklists';
import { addStarterTemplates, linkFirstTemplates, missingTemplates } from '../../modules/templates';
import { lockName } from '../../platform/database/sql';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';

export const offerStartersFlow: Module = {
  routes: [
    read(notebookCalls['GET /starters'], { roles: ['manager'] }, async ({ context }) => ({
      templates: (await missingTemplates(context)).map(({ title }) => title),
      checklists: (await missingChecklists(context)).map(({ name }) => name),
    })),
    command(notebookCalls['POST /starters'], { roles: ['manager'] }, async ({ work, body }) => {
      await lockName(work.db, 'starters');
      await addStarterTemplates(
        work,
        (await missingTemplates(work)).filter(({ title }) => body.templates.includes(title)),
      );
      await addStarterChecklists(
        work,
        (await missingChecklists(work)).filter(({ name }) => body.checklists.includes(name)),
      );
      await linkFirstTemplates(work);
      return {};
    }),
  ],
};
