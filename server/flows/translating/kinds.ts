import { eq } from 'drizzle-orm';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { TEAM, type Role } from '@contract/roles';
import { TypeLook } from '@contract/schemas/report-types';
import type { TranslatedKind } from '@contract/schemas/translations';
import { loadFields } from '../../access/finding-fields';
import { brandingFor, loadFirm } from '../../access/firm';
import { fieldSaid, hasWords, lookSaid, questionSaid, serviceSaid, type Say } from '../../access/words';
import type { Context } from '../../platform/context';
import { plans, questions, services } from '../../schema/catalog';
import { checklists } from '../../schema/checklists';
import { clauses } from '../../schema/clauses';
import { vendors } from '../../schema/companies';
import { findingTemplates } from '../../schema/desk';
import { passages, reportTypes } from '../../schema/report-types';

export interface Row {
  id: string;
  name: string;
}

/** A kind of record that holds the firm's own words. */
export interface Kind<Own extends Row = Row> {
  /** Those who write such records, and so may translate them. */
  roles: readonly Role[];
  rows(context: Context): Promise<Own[]>;
  /** Passes each of a row's texts to `say`. */
  texts(row: Own, say: Say): unknown;
}

const kind = <Own extends Row>(declared: Kind<Own>): Kind => declared;
const namedBy = <Key extends string, Own extends Record<Key, string>>(
  key: Key,
  rows: Own[],
): (Own & { name: string })[] => rows.map((row) => ({ ...row, name: row[key] }));

export const KINDS: Record<TranslatedKind, Kind> = {
  template: kind({
    roles: TEAM,
    async rows({ db }) {
      const written = (await loadFields(db)).filter(
        ({ builtIn, type }) => !builtIn && ['text', 'markdown'].includes(type),
      );
      const rows = namedBy('title', await db.select().from(findingTemplates).orderBy(findingTemplates.title));
      return rows.map((row) => ({ ...row, ownKeys: written.map(({ key }) => key) }));
    },
    texts(template, say) {
      for (const field of ['title', ...FINDING_SECTIONS] as const)
        if (field !== 'references') say(template[field], field);
      for (const key of template.ownKeys) say(String(template.custom[key] ?? ''), `custom.${key}`);
    },
  }),
  reportType: kind({
    roles: ['admin'],
    rows: ({ db }) => db.select().from(reportTypes).orderBy(reportTypes.name),
    texts: ({ look }, say) => lookSaid(TypeLook.parse(look), say),
  }),
  findingField: kind({
    roles: ['admin'],
    rows: async ({ db }) => namedBy('label', await loadFields(db)),
    texts: fieldSaid,
  }),
  passage: kind({
    roles: TEAM,
    rows: async ({ db }) => namedBy('title', await db.select().from(passages).orderBy(passages.title)),
    texts: ({ text }, say) => say(text, 'text'),
  }),
  checklist: kind({
    roles: TEAM,
    rows: ({ db }) => db.select().from(checklists).orderBy(checklists.name),
    texts({ steps }, say) {
      for (const [index, { code, group, title }] of steps.entries()) {
        say(group, `steps.${code || index + 1}.group`);
        say(title, `steps.${code || index + 1}.title`);
      }
    },
  }),
  service: kind({
    roles: ['admin'],
    rows: ({ db }) => db.select().from(services).orderBy(services.order),
    texts: serviceSaid,
  }),
  question: kind({
    roles: ['admin'],
    rows: async ({ db }) =>
      namedBy('text', await db.select().from(questions).orderBy(questions.serviceId, questions.order)),
    texts: questionSaid,
  }),
  plan: kind({
    roles: ['admin'],
    rows: ({ db }) => db.select().from(plans).orderBy(plans.order),
    texts: ({ name }, say) => say(name, 'name'),
  }),
  clause: kind({
    roles: ['sales', 'vendor-admin'],
    async rows({ db, actor }) {
      const isOwn = actor.accountType === 'vendor' ? eq(vendors.id, actor.companyId) : eq(vendors.isHouse, true);
      const rows = await db
        .select()
        .from(clauses)
        .innerJoin(vendors, eq(vendors.id, clauses.vendorId))
        .where(isOwn)
        .orderBy(clauses.name);
      return rows.map((row) => row.clauses);
    },
    texts(clause, say) {
      if (clause.kind === 'terms') say(clause.name, 'name');
      say(clause.text, 'text');
    },
  }),
  firm: kind({
    roles: ['admin'],
    rows: async ({ db }) => [{ ...(await loadFirm(db)), footer: (await brandingFor(db, {})).reportFooter }],
    texts({ settings, footer }, say) {
      say(footer, 'reportFooter');
      for (const list of ['findingCategories', 'industries'] as const)
        for (const [index, name] of settings[list].entries()) say(name, `${list}.${index + 1}`);
    },
  }),
};

/** By field. */
export function sourcesOf(some: Kind, row: Row): Map<string, string> {
  const sources = new Map<string, string>();
  some.texts(row, (text, field) => {
    if (hasWords(text)) sources.set(field, text);
    return text;
  });
  return sources;
}
