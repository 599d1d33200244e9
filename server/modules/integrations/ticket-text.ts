import { codeBlock } from '@contract/code-block';
import { cwesInWords, isMarkdown, markdownOf, valueInWords } from '@contract/finding-fields';
import { eq } from 'drizzle-orm';
import type { List } from 'mdast';
import { formatDate } from '@contract/dates';
import { language, localized, t } from '@contract/i18n';
import type { IntegrationEvent } from '@contract/integrations';
import { escapeMarkdown } from '@contract/markdown';
import { SEVERITY_LABELS } from '@contract/severity';
import { showControls } from '@contract/text';
import { loadPublicFields } from '../../access/finding-fields';
import { fieldSaid, loadWords } from '../../access/words';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { assets } from '../../schema/assets';
import { findingLocations, findingRevisions, findings } from '../../schema/findings';
import type { DeliveryRow, TicketRow } from '../../schema/integrations';
import { projects } from '../../schema/projects';
import { retests } from '../../schema/remediation';
import { siteOfIntegration } from './connection';
import type { LiveState, Prose, TicketText } from './kind';
import { linkTo, paragraph, proseOf, words } from './prose';

/** One word, which a search finds whole. */
export const markerOf = ({ id }: { id: string }): string => `sallyport${id.replaceAll('-', '').slice(-16)}`;

export async function ticketTextOf(context: Context, ticket: TicketRow): Promise<TicketText> {
  const { db } = context;
  const { reference, dueOn, project, revision } = theRow(
    await db
      .select({
        reference: findings.reference,
        dueOn: findings.dueOn,
        project: projects.name,
        revision: findingRevisions,
      })
      .from(findings)
      .innerJoin(findingRevisions, eq(findingRevisions.id, findings.publishedRevisionId))
      .innerJoin(projects, eq(projects.id, findings.projectId))
      .where(eq(findings.id, ticket.findingId)),
  );
  const locations = await db
    .select({ name: assets.name, place: findingLocations.place })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, findingLocations.assetId))
    .where(allOf(eq(findingLocations.findingId, ticket.findingId), eq(findingLocations.published, true)))
    .orderBy(findingLocations.sequence);

  const { title, severity, cvssScore, cvssVector, custom } = revision;
  const { of } = await loadWords(db, language());
  const fields = (await loadPublicFields(db)).map((field) => fieldSaid(field, of));
  const ownFacts = fields.filter((field) => !field.builtIn && !isMarkdown(field));
  const facts = Object.entries({
    [t('Severity')]: SEVERITY_LABELS[severity],
    CVSS: cvssVector && `${cvssScore?.toFixed(1)} (${cvssVector})`,
    [t('Weakness')]: cwesInWords(revision),
    ...Object.fromEntries(ownFacts.map((field) => [field.label, valueInWords(field, custom[field.key])])),
    [t('Project')]: project,
    [t('Fix by')]: dueOn && formatDate(dueOn),
  });
  const factList: List = {
    type: 'list',
    spread: false,
    children: facts.flatMap(([label, value]) =>
      value
        ? { type: 'listItem', children: [paragraph({ type: 'strong', children: [words(label)] }, words(`: ${value}`))] }
        : [],
    ),
  };
  const url = `${await siteOfIntegration(context, ticket.integrationId)}/app/findings/${ticket.findingId}`;
  const opening = [
    paragraph(
      linkTo(url, t('Open {reference} in the portal', { reference })),
      words(t('. Closing this ticket requests a retest.')),
    ),
    factList,
  ];
  const places = locations.map(({ name, place }) => `${name} ${place}`.trim()).join('\n');
  const passages = [
    ...fields.filter(isMarkdown).map((field) => ({ heading: field.label, markdown: markdownOf(revision, field) })),
    { heading: t('Locations'), markdown: places && codeBlock(places) },
  ];
  return {
    ...proseOf(markerOf(ticket), url, opening, passages),
    title: showControls(`${reference} ${title}`),
    severity,
  };
}

/** What an event says on its ticket, and the state that it leaves the ticket in. */
export const FOLLOW_UPS: Partial<Record<IntegrationEvent, { says: string; state?: LiveState }>> = localized(() => ({
  'finding.fixed': { says: t('The retest passed: this is fixed.'), state: 'closed' },
  'finding.retest_failed': { says: t('The retest failed: this is not fixed yet.'), state: 'open' },
  'finding.accepted': { says: t('This risk was accepted for now.') },
  'finding.reopened': { says: t('This finding is open again.'), state: 'open' },
  'finding.withdrawn': { says: t('The testers withdrew this finding as a false positive.'), state: 'declined' },
}));

export async function commentOf({ db }: Context, delivery: DeliveryRow, says: string): Promise<Prose> {
  const { url, retestId } = delivery.notice;
  const [retest] = retestId ? await db.select().from(retests).where(eq(retests.id, retestId)) : [];
  const stillOpen = (retest?.locations ?? []).filter(({ result }) => result === 'open');
  return proseOf(
    markerOf(delivery),
    url,
    [paragraph(words(`${says} `), linkTo(url, t('Open the finding')))],
    [
      { markdown: retest?.evidence ?? '' },
      {
        heading: t('Still open'),
        markdown: stillOpen.map(({ name, evidence }) => `${escapeMarkdown(name)}\n\n${evidence}`).join('\n\n'),
      },
    ],
  );
}
