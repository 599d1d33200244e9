import type { FieldValue } from '@contract/schemas/finding-fields';
import { eq } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { FINDING_SECTIONS, type FindingSection } from '@contract/lifecycles/findings';
import { fillMarkdown, fillPlainText } from '@contract/placeholders';
import { escapeRegExp } from '@contract/prose';
import type { NewFinding } from '@contract/schemas/findings';
import type { FlaggedTerm, NewTemplate } from '@contract/schemas/templates';
import { customerTermsIn } from '../../access/customer-terms';
import { loadFields, loadPublicFields, valuesFor } from '../../access/finding-fields';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { inLanguage } from '../../platform/language';
import type { AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import type { FieldRow, FindingRow } from '../../schema/findings';
import { projects } from '../../schema/projects';

const SHORT_CHARACTERS = 500;
const TAG_CHARACTERS = 200;
const UPLOADED_IMAGE = /!\[(?:\\.|[^\\\]]){0,2000}\]\(\/api\/uploads\/[^)]{0,500}\)/g;

interface Rewording {
  plain: (text: string) => string;
  markdown: (text: string) => string;
}

/** It keeps the values of `fields` alone. */
function reworded(source: NewTemplate, fields: FieldRow[], { plain, markdown }: Rewording): NewTemplate {
  const { severity, cvssVector, category, cwe, otherCwes } = source;
  const short = (text: string, length = SHORT_CHARACTERS): string => plain(text).slice(0, length).toWellFormed();
  const sections = FINDING_SECTIONS.map((section) => [section, markdown(source[section] ?? '')]);
  const custom = fields.flatMap(({ key, type, choices, builtIn, retired }): [string, FieldValue][] => {
    const value = source.custom?.[key];
    if (builtIn || retired || value === undefined || value === null) return [];
    if (Array.isArray(value) && choices.length === 0) return [[key, value.map((tag) => short(tag, TAG_CHARACTERS))]];
    return [[key, type === 'markdown' ? markdown(String(value)) : type === 'text' ? short(String(value)) : value]];
  });
  return {
    ...{
      severity,
      cvssVector,
      category,
      cwe,
      otherCwes,
      title: short(source.title),
      custom: Object.fromEntries(custom),
    },
    ...(Object.fromEntries(sections) as Record<FindingSection, string>),
  };
}

/** A template's words for one assessment. Without an asset, its placeholder stays for the checks to point at. */
export async function fillTemplate(
  { db, actor }: Context,
  template: NewTemplate,
  assessment: AssessmentRow,
  asset?: string,
): Promise<NewFinding> {
  const names = await db
    .select({ customer: customers.name, project: projects.name })
    .from(projects)
    .innerJoin(customers, eq(customers.id, projects.customerId))
    .where(eq(projects.id, assessment.projectId));
  const values = {
    ...theRow(names),
    assessment: assessment.name,
    asset,
    date: inLanguage(assessment.language, () => formatDate(actor.today)),
  };
  const filled = reworded(template, await loadFields(db), {
    plain: (text) => fillPlainText(text, values),
    markdown: (text) => fillMarkdown(text, values),
  });
  return { ...filled, severity: filled.cvssVector ? undefined : filled.severity };
}

/** The customers' names and hosts in a template's words, longest first. */
export async function flagTerms(context: Context, template: NewTemplate): Promise<FlaggedTerm[]> {
  const text = [
    template.title,
    ...FINDING_SECTIONS.map((section) => template[section] ?? ''),
    ...Object.values(template.custom ?? {}).flat(),
  ].join('\n\n');
  return (await customerTermsIn(context, [text]))(text)
    .map(({ term, kind }) => ({ term, replacement: kind === 'name' ? '{{customer}}' : '{{asset}}' }))
    .toSorted((a, b) => b.term.length - a.term.length);
}

/** A finding's words with placeholders for customers' names and hosts, and without its evidence and screenshots. */
export async function generalize(
  context: Context,
  finding: FindingRow,
): Promise<{ template: NewTemplate; flagged: FlaggedTerm[] }> {
  // An internal field is about this customer, as the notes are.
  const fields = await loadPublicFields(context.db);
  const source = { ...finding, evidence: '', custom: valuesFor(fields, finding.custom) };
  const flagged = await flagTerms(context, source);
  const replacements = new Map(flagged.map(({ term, replacement }) => [term, replacement]));
  const terms = new RegExp(
    `(?<![\\p{L}\\p{N}])(${[...replacements.keys()].map(escapeRegExp).join('|')})(?![\\p{L}\\p{N}])`,
    'gu',
  );
  const reword = (text: string): string =>
    text.replace(UPLOADED_IMAGE, '').replace(terms, (term) => replacements.get(term) ?? term);
  return { template: reworded(source, fields, { plain: reword, markdown: reword }), flagged };
}
