import { t } from '@contract/i18n';
import { fromPlainText } from '@contract/markdown';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import type { DraftFinding, Written } from '../items';
import type { Plan } from '../plan';
import { textsFor, type Texts } from '../texts';
import {
  affecting,
  dateOf,
  entriesOf,
  inWords,
  labelOf,
  ownFields,
  paragraphs,
  ratingOf,
  reportTexts,
  type OwnFields,
} from './common';

export const GHOSTWRITER_COLUMNS = [
  'finding_type',
  'replication_steps',
  'host_detection_techniques',
  'finding_guidance',
];

const TAKEN =
  /^(id|title|severity(_\w+)?|cvss_\w+|finding_type|description|impact|mitigation|recommendation|replication_steps|references|tags|extra_fields|affected_entities|evidence|assigned_to|complete|position|ordering|report|added_as_blank)$|_rt$/;

/** The CSV holds them as JSON, or as Python prints a dictionary. */
function extraFields(value: unknown): [string, unknown][] {
  if (typeof value !== 'string') return entriesOf(value);
  try {
    return entriesOf(JSON.parse(value || '{}'));
  } catch {
    return [['extra_fields', value]];
  }
}

export function ghostwriterWording(finding: unknown, { html }: Texts, own: OwnFields): Written {
  const prose = (key: string): string => html(textAt(finding, key));
  for (const [key, value] of entriesOf(finding).filter(([name]) => name && !TAKEN.test(name)))
    own.add(labelOf(key), inWords(value, html), { internal: !key.endsWith('_detection_techniques') });
  for (const [key, value] of extraFields(at(finding, 'extra_fields')))
    own.add(labelOf(key), inWords(value, html), { internal: true });
  const [word, vector, score] = ['severity', 'cvss_vector', 'cvss_score'].map((key) => textAt(finding, key));
  return {
    ...ratingOf(own, { word, vector, score }),
    ...{ title: textAt(finding, 'title'), category: textAt(finding, 'finding_type'), custom: own.custom },
    ...{ description: prose('description'), impact: prose('impact'), evidence: prose('replication_steps') },
    ...{ remediation: prose('mitigation') || prose('recommendation'), references: prose('references') },
  };
}

export async function readGhostwriterReport(report: unknown, plan: Plan): Promise<void> {
  // An old export has a map by title, with the evidence inside each finding.
  const entries = entriesOf(at(report, 'findings')).map(([, finding]) => finding);
  const evidence = [report, ...entries].flatMap((owner) => entriesOf(at(owner, 'evidence')).map(([, each]) => each));
  function missing(reference: string): string {
    const file = evidence.find((each) => [textAt(each, 'id'), textAt(each, 'friendly_name')].includes(reference));
    plan.lose(t('evidence files, which the export does not hold'));
    const caption = textAt(file, 'caption') || textAt(file, 'friendly_name') || reference;
    return `<p><em>Evidence not imported: ${caption.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</em></p>`;
  }
  const converter = textsFor(plan);
  const texts: Texts = {
    ...converter,
    html: (text) =>
      converter.html(
        text
          .replace(
            /<(div|span)\b[^<>]*\bdata-(?:evidence-id|gw-evidence)="(\d+)"[^<>]*>[^<]*<\/\1>/g,
            (_all, _tag, id: string) => missing(id),
          )
          .replace(/\{\{\s*\.(?!ref |caption|client)([^{}]{1,200}?)\s*\}\}/g, (_all, name: string) => missing(name)),
      ),
  };
  const findings = entries.map((finding): DraftFinding => {
    const affected = textAt(finding, 'affected_entities')
      .replace(/<\/(?:p|li)>|<br ?\/?>/g, '\n')
      .replace(/<[^<>]+>/g, '');
    return affecting(ghostwriterWording(finding, texts, ownFields(plan, { retired: true })), [affected]);
  });
  const observations = listAt(report, 'observations').map((each) =>
    paragraphs(`### ${fromPlainText(textAt(each, 'title'))}`, texts.html(textAt(each, 'description'))),
  );
  const extras = entriesOf(at(report, 'extra_fields')).map(([key, value]) => ({
    title: labelOf(key),
    text: inWords(value, texts.html),
  }));
  listAt(report, 'logs').forEach(() => plan.lose(t('operation logs')));
  const name = textAt(report, 'title') || textAt(report, 'project', 'name') || 'Ghostwriter report';
  const allowed = listAt(report, 'scope').filter((list) => at(list, 'disallowed') !== true);
  await plan.project({
    name,
    customerName: textAt(report, 'client', 'name') || textAt(report, 'client', 'full_name'),
    targets: [
      ...allowed.flatMap((list) => textsAt(list, 'scope')),
      ...listAt(report, 'targets').map((target) => textAt(target, 'hostname') || textAt(target, 'ip_address')),
    ],
    assessments: [
      {
        ...reportTexts([...extras, { title: 'Observations', text: paragraphs(...observations) }]),
        ...{ name, findings },
        startsOn: dateOf(plan, textAt(report, 'project', 'start_date')),
        endsOn: dateOf(plan, textAt(report, 'project', 'end_date')),
      },
    ],
  });
}
