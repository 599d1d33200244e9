import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { FlaggedTerm, NewTemplate, TemplateChanges, TemplateImport } from '@contract/schemas/templates';
import { findingScope } from '../../access/findings';
import { templateScope, WRITERS } from '../../access/writing';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { findingTemplates } from '../../schema/writing';
import { addTemplate, changeTemplate, deleteTemplate, importTemplates, templateResource } from './library';
import { flagTerms, generalize } from './wording';

export { seedTemplates, templateForRule } from './library';
export { fillTemplate, generalize } from './wording';

export const templatesModule: Module = {
  routes: [
    ...resourceRoutes(templateResource),
    command(
      '/findingtemplates',
      {
        summary: 'Create a finding template',
        roles: TEAM,
        body: NewTemplate,
        reply: { template: templateResource.schema },
      },
      async ({ work, body }) => ({ template: await templateResource.show(work, (await addTemplate(work, body)).id) }),
    ),
    recordCommand(
      templateResource,
      '/findingtemplates/:id',
      { summary: 'Change a finding template', roles: TEAM, body: TemplateChanges },
      changeTemplate,
    ),
    removal(
      '/findingtemplates/:id',
      { summary: 'Delete a finding template', roles: TEAM, subject: templateScope, reply: {} },
      async ({ work, params }) => {
        await deleteTemplate(work, params.id);
        return {};
      },
    ),
    read(
      '/findingtemplates/:id/flagged',
      {
        summary: "The customers' names and hosts in a template",
        roles: WRITERS,
        subject: templateScope,
        reply: { flagged: z.array(FlaggedTerm) },
      },
      async ({ context, params }) => ({
        flagged: await flagTerms(context, await templateScope.load(context, params.id)),
      }),
    ),
    read(
      '/findingtemplates/tags',
      { summary: 'The tags that templates have', roles: WRITERS, reply: { tags: z.array(z.string()) } },
      async ({ context }) => {
        const tag = sql<string>`unnest(${findingTemplates.tags})`;
        const rows = await context.db.selectDistinct({ tag }).from(findingTemplates);
        return { tags: rows.map((row) => row.tag).toSorted() };
      },
    ),
    read(
      '/findingtemplates/export',
      {
        summary: 'The whole library, as the import takes it',
        roles: WRITERS,
        reply: { templates: z.array(NewTemplate) },
      },
      async ({ context }) => {
        await context.transact((work) => work.record('template.exported', null));
        return { templates: await context.db.select().from(findingTemplates).orderBy(findingTemplates.title) };
      },
    ),
    command(
      '/findingtemplates/import',
      {
        summary: 'Add exported templates to the library',
        roles: TEAM,
        body: TemplateImport,
        reply: { added: z.int(), replaced: z.int(), skipped: z.int() },
      },
      ({ work, body }) => importTemplates(work, body),
    ),
    read(
      '/findings/:id/template',
      {
        summary: "A finding's words as a template would have them, and the names and hosts that were taken out",
        roles: TEAM,
        subject: findingScope,
        reply: { template: NewTemplate, flagged: z.array(FlaggedTerm) },
      },
      async ({ context, params }) => generalize(context, await findingScope.load(context, params.id)),
    ),
  ],
};
