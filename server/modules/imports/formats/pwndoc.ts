import { fromPlainText } from '@contract/markdown';
import type { Translations } from '@contract/schemas/templates';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import type { DraftFinding, Written } from '../items';
import type { Plan } from '../plan';
import { textsFor, type Texts } from '../texts';
import {
  affecting,
  dateOf,
  inWords,
  languageOf,
  links,
  ownFields,
  paragraphs,
  ratingOf,
  reportTexts,
  type OwnFields,
} from './common';

const PRIORITIES = ['Low', 'Medium', 'High', 'Urgent'];
const COMPLEXITIES = ['Easy', 'Medium', 'Complex'];

function wordingOf(
  detail: unknown,
  entry: unknown,
  { html }: Texts,
  own: OwnFields,
): Omit<Written, 'severity' | 'rating' | 'cvssVector'> {
  for (const field of listAt(detail, 'customFields')) {
    const label = textAt(field, 'customField', 'label') || textAt(field, 'label');
    // A library names a field by its id alone, so nothing says that it is for customers.
    own.add(label || `PwnDoc field ${textAt(field, 'customField').slice(-6)}`, inWords(at(field, 'text'), html), {
      internal: !label,
    });
  }
  const [type, category] = [textAt(detail, 'vulnType'), textAt(entry, 'category')];
  if (type && category) own.add('Vulnerability type', type.slice(0, 500), { type: 'text' });
  const references = textsAt(detail, 'references');
  return {
    title: textAt(detail, 'title'),
    category: category || type,
    description: html(textAt(detail, 'description')),
    evidence: paragraphs(html(textAt(detail, 'observation')), html(textAt(detail, 'poc'))),
    remediation: html(textAt(detail, 'remediation')),
    references: links(references.length > 0 ? references : textsAt(entry, 'references')),
    custom: own.custom,
  };
}

/** PwnDoc stores no severity, and its priority is something else. */
function ratedOf(entry: unknown, own: OwnFields): ReturnType<typeof ratingOf> {
  own.add('Remediation priority', PRIORITIES[Number(textAt(entry, 'priority')) - 1] ?? '', { type: 'text' });
  own.add('Remediation complexity', COMPLEXITIES[Number(textAt(entry, 'remediationComplexity')) - 1] ?? '', {
    type: 'text',
  });
  const [vector, second] = [textAt(entry, 'cvssv3'), textAt(entry, 'cvssv4')].filter((each) =>
    /\/AV:[^X]/.test(`/${each}`),
  );
  if (second) own.add('CVSS 4 vector', second.slice(0, 500), { type: 'text' });
  return ratingOf(own, { vector, word: textAt(entry, 'cvssSeverity'), score: textAt(entry, 'cvssScore') });
}

export async function readPwndocLibrary(document: unknown, plan: Plan): Promise<void> {
  const texts = textsFor(plan);
  for (const entry of listAt(document)) {
    const [main, ...others] = listAt(entry, 'details').filter((detail) => textAt(detail, 'title'));
    const own = ownFields(plan);
    const translations: Translations = {};
    for (const detail of others) {
      const language = languageOf(textAt(detail, 'locale')) || `und-x${Object.keys(translations).length + 1}`;
      translations[language] = wordingOf(detail, entry, texts, ownFields(plan));
    }
    const rated = ratedOf(entry, own);
    await plan.template({
      ...wordingOf(main, entry, texts, own),
      ...rated,
      language: languageOf(textAt(main, 'locale')),
      translations,
    });
  }
}

function findingOf(entry: unknown, texts: Texts, plan: Plan): DraftFinding {
  const own = ownFields(plan, { retired: true });
  own.add('Retest notes', texts.html(textAt(entry, 'retestDescription')));
  const rated = ratedOf(entry, own);
  const wording = wordingOf(entry, entry, texts, own);
  const older = listAt(entry, 'paragraphs').map((each) => texts.html(textAt(each, 'text')));
  const status = textAt(entry, 'retestStatus') === 'ok' ? 'fixed' : 'open';
  const scope = textAt(entry, 'scope')
    .replace(/<\/(?:p|li)>|<br ?\/?>/g, '\n')
    .replace(/<[^<>]+>/g, '');
  return affecting({ ...wording, ...rated, status, evidence: paragraphs(wording.evidence, ...older) }, [scope]);
}

export async function readPwndocAudit(document: unknown, plan: Plan): Promise<void> {
  const audit = at(document, 'datas') ?? document;
  const texts = textsFor(plan);
  const labelled = (field: unknown): { title: string; text: string } => ({
    title: textAt(field, 'customField', 'label'),
    text: inWords(at(field, 'text'), texts.html),
  });
  const sections = listAt(audit, 'sections').map((section) => {
    const parts = listAt(section, 'customFields')
      .map(labelled)
      .filter(({ text }) => text);
    const headed = parts.map(({ title, text }) => (parts.length > 1 ? `### ${fromPlainText(title)}\n\n${text}` : text));
    const older = [section, ...listAt(section, 'paragraphs')].map((each) => texts.html(textAt(each, 'text')));
    return { title: textAt(section, 'name'), text: paragraphs(...older, ...headed) };
  });
  const name = textAt(audit, 'name') || 'PwnDoc audit';
  const hostsOf = (scope: unknown): string[] =>
    listAt(scope, 'hosts').map((host) => textAt(host, 'ip') || textAt(host, 'hostname'));
  await plan.project({
    name,
    sourceId: textAt(audit, '_id'),
    customerName: textAt(audit, 'company', 'name'),
    targets: listAt(audit, 'scope').flatMap((scope) => [textAt(scope, 'name') || textAt(scope), ...hostsOf(scope)]),
    assessments: [
      {
        ...reportTexts([...sections, ...listAt(audit, 'customFields').map(labelled)]),
        name,
        startsOn: dateOf(plan, textAt(audit, 'date_start') || textAt(audit, 'date')),
        endsOn: dateOf(plan, textAt(audit, 'date_end')),
        findings: listAt(audit, 'findings').map((entry) => findingOf(entry, texts, plan)),
      },
    ],
  });
}
