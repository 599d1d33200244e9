import { locationOf } from '@contract/addresses';
import { t } from '@contract/i18n';
import type { ImportFormat } from '@contract/lifecycles/imports';
import type { Translations } from '@contract/schemas/templates';
import { readCwes } from '@contract/typed-values';
import type { Unpacked } from '../../../platform/archives';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import { UnreadableFile } from '../../../platform/unreadable';
import type { DraftFinding, Written } from '../items';
import type { Plan } from '../plan';
import { textsFor, type Texts } from '../texts';
import {
  affecting,
  dateOf,
  entriesOf,
  inWords,
  labelOf,
  languageOf,
  links,
  notesFile,
  ownFields,
  paragraphs,
  ratingOf,
  reportTexts,
  type OwnFields,
} from './common';

const BUILT_IN = [
  'title',
  'cvss',
  'severity',
  'cwe',
  'description',
  'impact',
  'recommendation',
  'references',
  'retest_status',
];
const STATUSES = new Map([
  ['resolved', 'fixed'],
  ['accepted', 'accepted'],
] as const);

type Labels = (key: string) => string;

function textsOf(plan: Plan, owner: unknown, files: Map<string | undefined, Unpacked>): Texts {
  return textsFor(plan, (source) => {
    const name = source.replace(/^\/images\/name\//, '');
    const file = [name, name.replace(/%20/g, ' ')]
      .map((each) => files.get(`${textAt(owner, 'id')}-images/${each}`))
      .find(Boolean);
    return file && plan.file(file, name);
  });
}

function wordingOf(
  data: unknown,
  { markdown }: Texts,
  own: OwnFields,
  labels: Labels,
  taken: string[] = [],
): Omit<Written, 'severity'> {
  const isSummaryAlone = !textAt(data, 'description');
  for (const [key, value] of entriesOf(data)) {
    if (BUILT_IN.includes(key) || taken.includes(key) || (key === 'summary' && isSummaryAlone)) continue;
    own.add(labels(key), typeof value === 'boolean' || typeof value === 'number' ? value : inWords(value, markdown));
  }
  const references = at(data, 'references');
  return {
    title: textAt(data, 'title'),
    description: inWords(at(data, isSummaryAlone ? 'summary' : 'description'), markdown),
    impact: inWords(at(data, 'impact'), markdown),
    remediation: inWords(at(data, 'recommendation'), markdown),
    references:
      listAt(references).every((each) => typeof each === 'string') && Array.isArray(references)
        ? links(textsAt(references))
        : inWords(references, markdown),
    custom: own.custom,
  };
}

const ratedOf = (data: unknown, own: OwnFields): Omit<Written, 'title'> => ({
  ...ratingOf(own, { word: textAt(data, 'severity'), vector: textAt(data, 'cvss'), score: undefined }),
  cwes: readCwes(textsAt(data, 'cwe').join()),
});

/** A translation holds only what it overrides. */
const withoutEmpty = <Wording extends object>(wording: Wording): Partial<Wording> =>
  Object.fromEntries(Object.entries(wording).filter(([, value]) => value !== '')) as Partial<Wording>;

function readTemplate(template: unknown, texts: Texts, plan: Plan): Promise<void> {
  const all = listAt(template, 'translations');
  const main = all.find((each) => at(each, 'is_main') === true) ?? all[0] ?? template;
  const own = ownFields(plan);
  const translations: Translations = {};
  for (const other of all.filter((each) => each !== main))
    translations[languageOf(textAt(other, 'language'))] = withoutEmpty(
      wordingOf(at(other, 'data'), texts, ownFields(plan), labelOf),
    );
  const rated = ratedOf(at(main, 'data'), own);
  return plan.template({
    ...{ ...wordingOf(at(main, 'data'), texts, own, labelOf), ...rated, translations },
    tags: textsAt(template, 'tags'),
    language: languageOf(textAt(main, 'language')),
  });
}

/** The design defines the fields: as a map in its first version, and as a list since. */
function labelsOf(definitions: unknown[]): Labels {
  const labels = new Map(
    definitions.flatMap(entriesOf).map(([key, field]) => [textAt(field, 'id') || key, textAt(field, 'label')]),
  );
  return (key) => labels.get(key) || labelOf(key);
}

function findingOf(finding: unknown, texts: Texts, plan: Plan, labels: Labels): DraftFinding {
  const [data, own] = [at(finding, 'data'), ownFields(plan, { retired: true })];
  const rated = ratedOf(data, own);
  const wording = wordingOf(data, texts, own, labels, ['affected_components']);
  const status = STATUSES.get(textAt(data, 'retest_status') as 'resolved') ?? 'open';
  const draft = affecting(
    { ...wording, ...rated, status, title: wording.title || 'Untitled' },
    textsAt(data, 'affected_components'),
  );
  return {
    ...draft,
    places: [...(draft.places ?? []), ...textsAt(data, 'ip_address').filter((each) => locationOf(each))],
  };
}

function readProject(
  project: unknown,
  texts: Texts,
  plan: Plan,
  files: Map<string | undefined, Unpacked>,
): Promise<void> {
  const [design, report] = [at(project, 'project_type'), at(project, 'report_data')];
  const reportLabels = labelsOf([
    at(design, 'report_fields'),
    ...listAt(design, 'report_sections').map((each) => at(each, 'fields')),
  ]);
  const facts: string[] = [];
  const sections = entriesOf(report).flatMap(([key, value]) => {
    if (/appendi/.test(key) && listAt(value).every((each) => textAt(each, 'title')))
      return listAt(value).map((each) => ({
        title: textAt(each, 'title'),
        text: texts.markdown(textAt(each, 'content')),
        appendix: true,
      }));
    const [title, text] = [reportLabels(key), inWords(value, texts.markdown)];
    if (typeof value === 'string' && (text.length > 100 || /summary|scope|method|limit/.test(key)))
      return { title, text };
    if (text) facts.push(`**${title}:**${text.includes('\n') ? '\n\n' : ' '}${text}`);
    return [];
  });
  const labels = labelsOf([at(design, 'finding_fields')]);
  const findings = listAt(project, 'findings')
    .toSorted((one, other) => Number(textAt(one, 'order')) - Number(textAt(other, 'order')))
    .map((finding) => findingOf(finding, texts, plan, labels));
  const attached = [...files.values()].filter(({ name }) =>
    ['files', 'images'].some((kind) => name?.startsWith(`${textAt(project, 'id')}-${kind}/`)),
  );
  const notes = listAt(project, 'notes').map((note) => ({ title: textAt(note, 'title'), text: textAt(note, 'text') }));
  listAt(project, 'comments').forEach(() => plan.lose(t('comments of reviewers')));
  const dateAt = (...keys: string[]): string | undefined =>
    dateOf(plan, keys.map((key) => textAt(report, key)).find(Boolean) ?? '');
  const name = textAt(project, 'name') || 'SysReptor project';
  return plan.project({
    name,
    sourceId: textAt(project, 'id'),
    customerName: ['customer_name', 'customer', 'client_name', 'client']
      .map((key) => textAt(report, key))
      .find(Boolean),
    assessments: [
      {
        ...reportTexts([...sections, { title: 'Report details', text: paragraphs(...facts), appendix: true }]),
        ...{ name, findings, startsOn: dateAt('start_date', 'report_date'), endsOn: dateAt('end_date', 'report_date') },
        files: [
          ...attached.map((file) => plan.file(file, file.name?.split('/').at(-1) ?? 'file')),
          ...notesFile(plan, notes),
        ],
      },
    ],
  });
}

export const isSysReptor = (document: unknown): boolean => /^\w+\/v\d+$/.test(textAt(document, 'format'));

export async function readSysReptor(
  document: unknown,
  plan: Plan,
  files: Map<string | undefined, Unpacked>,
): Promise<ImportFormat> {
  const format = textAt(document, 'format');
  const texts = textsOf(plan, document, files);
  if (/^templates\/v[12]$/.test(format)) return readTemplate(document, texts, plan).then(() => 'sysreptor-templates');
  if (/^projects\/v[12]$/.test(format))
    return readProject(document, texts, plan, files).then(() => 'sysreptor-project');
  const what = format.startsWith('projecttypes/')
    ? t('a design')
    : format.startsWith('notes/')
      ? 'notes'
      : t('of the format {format}', { format: format.slice(0, 40) });
  throw new UnreadableFile(t('This SysReptor archive is {what}. Export templates or projects instead.', { what }));
}
