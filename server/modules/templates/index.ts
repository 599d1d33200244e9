import { getTableColumns, sql } from 'drizzle-orm';
import { templateCalls } from '@contract/calls/templates';
import { WRITERS } from '@contract/records/checks';
import { TEAM } from '@contract/roles';
import { templateScope } from '../../access/desk';
import { findingScope } from '../../access/findings';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { findingTemplates } from '../../schema/desk';
import { addTemplate, changeTemplate, deleteTemplate, importTemplates, templateResource } from './library';
import { flagTerms, generalize } from './wording';

export {
  addStarterTemplates,
  changeTemplate,
  linkFirstTemplates,
  missingTemplates,
  seedTemplates,
  templateForRule,
  templateResource,
} from './library';
export { fillTemplate, generalize } from './wording';

export { codeFor, templateIn, textsOf, withText } from './translation';

export default {
  routes: [
    ...resourceRoutes(templateResource),
    command(
      templateCalls['POST /findingtemplates'],
      {
        roles: TEAM,
      },
      async ({ work, body }) => ({ template: await templateResource.show(work, (await addTemplate(work, body)).id) }),
    ),
    recordCommand(templateResource, templateCalls['POST /findingtemplates/:id'], { roles: TEAM }, changeTemplate),
    removal(
      templateCalls['DELETE /findingtemplates/:id'],
      { roles: TEAM, subject: templateScope },
      async ({ work, params }) => {
        await deleteTemplate(work, params.id);
        return {};
      },
    ),
    read(
      templateCalls['GET /findingtemplates/:id/flagged'],
      {
        roles: WRITERS,
        subject: templateScope,
      },
      async ({ context, params }) => ({
        flagged: await flagTerms(context, await templateScope.load(context, params.id)),
      }),
    ),
    read(templateCalls['GET /findingtemplates/tags'], { roles: WRITERS }, async ({ context }) => {
      const tag = sql<string>`unnest(${findingTemplates.tags})`;
      const rows = await context.db.selectDistinct({ tag }).from(findingTemplates);
      return { tags: rows.map((row) => row.tag).toSorted() };
    }),
    read(
      templateCalls['GET /findingtemplates/export'],
      {
        roles: WRITERS,
      },
      async ({ context }) => {
        await context.transact((work) => work.record('template.exported', null));
        const { importId: _import, importKey: _key, ...columns } = getTableColumns(findingTemplates);
        return { templates: await context.db.select(columns).from(findingTemplates).orderBy(findingTemplates.title) };
      },
    ),
    command(
      templateCalls['POST /findingtemplates/import'],
      {
        roles: TEAM,
      },
      ({ work, body }) => importTemplates(work, body),
    ),
    read(
      templateCalls['GET /findings/:id/template'],
      {
        roles: TEAM,
        subject: findingScope,
      },
      async ({ context, params }) => generalize(context, await findingScope.load(context, params.id)),
    ),
  ],
} satisfies Module;
