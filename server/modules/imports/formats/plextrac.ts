import { t } from '@contract/i18n';
import { readCwes } from '@contract/typed-values';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import type { DraftFinding } from '../items';
import type { Plan } from '../plan';
import { textsFor, type Texts } from '../texts';
import {
  affecting,
  bullets,
  dateOf,
  entriesOf,
  inWords,
  labelOf,
  links,
  ownFields,
  paragraphs,
  ratingOf,
  reportTexts,
} from './common';

const valuesAt = (value: unknown, key: string): unknown[] => entriesOf(at(value, key)).map(([, each]) => each);

function placesOf(asset: unknown): string[] {
  const name = textAt(asset, 'asset');
  const ports = valuesAt(asset, 'ports').map((port) => textAt(port, 'number'));
  return ports.length > 0 && !/[\s/]/.test(name) ? ports.map((port) => `${name}:${port}`) : [name];
}

function findingOf(flaw: unknown, { html }: Texts, plan: Plan): DraftFinding {
  const own = ownFields(plan, { retired: true });
  const fields = entriesOf(at(flaw, 'fields')).filter(([key]) => key !== 'scores');
  const isProof = ([key]: [string, unknown]): boolean => /^(proof_of_concept|evidence)$/.test(key);
  for (const [key, field] of fields.filter((each) => !isProof(each)))
    own.add(textAt(field, 'label') || labelOf(key), inWords(at(field, 'value'), html));
  own.add('PlexTrac tags', bullets(textsAt(flaw, 'tags').map(html)), { internal: true });
  const stated = [
    at(flaw, 'risk_score', 'CVSS3_1'),
    at(flaw, 'risk_score', 'CVSS4'),
    ...valuesAt(at(flaw, 'fields'), 'scores'),
  ];
  const first = (...keys: string[]): string | undefined =>
    stated.flatMap((each) => keys.map((key) => textAt(each, key))).find(Boolean);
  const identifiers = (kind: string): string[] =>
    listAt(flaw, 'common_identifiers', kind).map((each) => textAt(each, 'name') || textAt(each, 'id') || textAt(each));
  const exhibits = listAt(flaw, 'exhibits').map((each) =>
    html(
      `<img src="/api/v1/uploads/${textAt(each, 'exhibitID')}" alt="${textAt(each, 'caption').replaceAll('"', '&quot;')}">`,
    ),
  );
  const references = textAt(flaw, 'references');
  const isClosed = textAt(flaw, 'status').toLowerCase() === 'closed';
  return affecting(
    {
      ...ratingOf(own, {
        word: textAt(flaw, 'severity'),
        vector: first('vector', 'calculation'),
        score: first('overall', 'value'),
      }),
      ...{ title: textAt(flaw, 'title'), cwes: readCwes(identifiers('CWE').join()), custom: own.custom },
      description: html(textAt(flaw, 'description')),
      remediation: html(textAt(flaw, 'recommendations')),
      evidence: paragraphs(...fields.filter(isProof).map(([, field]) => html(textAt(field, 'value'))), ...exhibits),
      references: paragraphs(
        references.includes('</') ? html(references) : links(references.split(/(?<!\s)\s*\n\s*/)),
        links(identifiers('CVE')),
      ),
      status: isClosed ? 'fixed' : 'open',
      publishedOn: dateOf(plan, textAt(flaw, 'createdAt')),
      fixedOn: isClosed ? dateOf(plan, textAt(flaw, 'closedAt')) : undefined,
    },
    valuesAt(flaw, 'affected_assets').flatMap(placesOf),
  );
}

export function readPlexTrac(report: unknown, plan: Plan): Promise<void> {
  const texts = textsFor(plan, (source) => {
    const name = source.split('/').at(-1) ?? '';
    const data = textAt(report, 'summary', 'ReportMedia', name, 'data').replace(/^data:[^,]*,/, '');
    return data ? plan.file(Buffer.from(data, 'base64'), name) : undefined;
  });
  const info = at(report, 'report_info');
  const name = textAt(info, 'name') || 'PlexTrac report';
  const narratives = listAt(info, 'exec_summary', 'custom_fields');
  listAt(report, 'evidence').forEach(() => plan.lose(t('scanner outputs that are kept beside the findings')));
  return plan.project({
    name,
    customerName: textAt(report, 'client_info', 'name'),
    targets: valuesAt(at(report, 'summary'), 'ReportAssets').map((asset) => textAt(asset, 'asset')),
    assessments: [
      {
        ...reportTexts(
          narratives.map((each) => ({ title: textAt(each, 'label'), text: texts.html(textAt(each, 'text')) })),
        ),
        name,
        startsOn: dateOf(plan, textAt(info, 'start_date')),
        endsOn: dateOf(plan, textAt(info, 'end_date')),
        findings: listAt(report, 'flaws_array').map((flaw) => findingOf(flaw, texts, plan)),
      },
    ],
  });
}
