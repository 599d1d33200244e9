import type { Purpose } from '@contract/contacts';
import { desc, eq, inArray, sql } from 'drizzle-orm';
import { localized, t } from '@contract/i18n';
import type { GeneratedBlock } from '@contract/placeholders';
import { deadlinesOf } from '../../access/deadlines';
import { coverageOf } from '../../access/coverage';
import { brandingFor } from '../../access/firm';
import { previousRound } from '../../access/report-values';
import type { Context } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { commandWithoutSecrets, withoutSecrets } from '../../platform/secret-shapes';
import { authorizations, bookings, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { contacts } from '../../schema/contacts';
import { findingRevisions, findings } from '../../schema/findings';
import { logEntries } from '../../schema/notebook';
import { projectAssets } from '../../schema/projects';
import { newestScanFirst, observations, scans } from '../../schema/scans';
import { users } from '../../schema/users';
import type { BlockData } from './document';
import { lastApproved } from './editions';
import { hiderFor } from './hide-secrets';

const ROLES: Partial<Record<Purpose, string>> = localized(() => ({
  technical: t('Technical contact'),
  emergency: t('Emergency contact'),
}));

const byAddress = new Intl.Collator('en', { numeric: true });

/** Testers go by name alone, since their addresses would name the firm in a partner's report. */
async function contactsOf({ db }: Context, { id, customerId }: AssessmentRow): Promise<BlockData['contacts']> {
  const customer = theRow(await db.select().from(customers).where(eq(customers.id, customerId)));
  const [signed] = await db
    .select()
    .from(authorizations)
    .where(eq(authorizations.assessmentId, id))
    .orderBy(desc(authorizations.sequence))
    .limit(1);
  const testers = await db
    .select({ name: users.name })
    .from(users)
    .where(among(users.id, bookings.userId, eq(bookings.assessmentId, id)))
    .orderBy(users.name);
  const { supportEmail, displayName } = await brandingFor(db, { customerId });
  const listed = await db.select().from(contacts).where(eq(contacts.customerId, customerId)).orderBy(contacts.name);
  const theirs = [
    {
      name: customer.contactName,
      role: t('Contact at {customer}', { customer: customer.name }),
      reach: [customer.contactEmail, customer.contactPhone],
    },
    ...listed.flatMap(({ name, email, phone, purposes }) =>
      purposes.flatMap((purpose) => (ROLES[purpose] ? { name, role: ROLES[purpose], reach: [email, phone] } : [])),
    ),
    { name: signed?.signerName ?? '', role: t('Authorized the test'), reach: [] },
  ].filter(({ name }) => name);
  const linesOf = (all: string[]): string => [...new Set(all.filter(Boolean))].join('\n');
  const people = [...new Set(theirs.map(({ name }) => name))].map((name) => {
    const own = theirs.filter((each) => each.name === name);
    return { name, role: linesOf(own.map(({ role }) => role)), reach: linesOf(own.flatMap(({ reach }) => reach)) };
  });
  return [
    ...people,
    ...(signed?.emergencyContact && !listed.some(({ purposes }) => purposes.includes('emergency'))
      ? [{ name: t('In an emergency'), role: t('During the test'), reach: signed.emergencyContact }]
      : []),
    ...testers.map(({ name }) => ({ name, role: t('Tester at {displayName}', { displayName }), reach: supportEmail })),
  ];
}

/** What was open at the project's last look, on the hosts in its scope. */
async function portsOf({ db }: Context, { projectId }: AssessmentRow): Promise<BlockData['ports']> {
  const { host, port, protocol, change } = observations;
  const service = sql<string>`first_value(${observations.service}) over (partition by ${host}, ${port}, ${protocol} order by ${observations.service} = '', ${newestScanFirst})`;
  const latest = await db
    .selectDistinctOn([host, port, protocol], { host, port, protocol, service, change })
    .from(observations)
    .innerJoin(scans, allOf(eq(scans.id, observations.scanId), eq(scans.status, 'done')))
    .where(allOf(eq(observations.projectId, projectId), sql`${port} > 0`))
    .orderBy(host, port, protocol, newestScanFirst, sql`${change} = 'gone'`);
  const isCovered = coverageOf(
    await db
      .select()
      .from(assets)
      .where(among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, projectId))),
  );
  return latest
    .flatMap(({ change, ...row }) =>
      change !== 'gone' && isCovered({ address: row.host }) ? { ...row, port: row.port ?? 0 } : [],
    )
    .toSorted((a, b) => byAddress.compare(a.host, b.host) || a.port - b.port);
}

async function previousOf(context: Context, assessment: AssessmentRow): Promise<BlockData['previous']> {
  const round = await previousRound(context.db, assessment);
  const report = round && (await lastApproved(context, round.id));
  if (!report) return undefined;
  const unfixed = report.findings.filter(({ status }) => status !== 'fixed' && status !== 'false-positive');
  const { id, reference, status } = findings;
  const rows = await context.db
    .select({ id, reference, status, title: findingRevisions.title, severity: findingRevisions.severity })
    .from(findings)
    .innerJoin(findingRevisions, eq(findingRevisions.id, findings.publishedRevisionId))
    .where(
      inArray(
        id,
        unfixed.map((finding) => finding.id),
      ),
    )
    .orderBy(findings.number);
  return { name: report.name, issuedOn: report.issuedOn, findings: rows };
}

const SHIFTS = localized(() => ({ start: t('Started testing'), stop: t('Stopped testing'), action: '' }));

async function timelineOf(context: Context, { id, customerId }: AssessmentRow): Promise<BlockData['timeline']> {
  const hide = await hiderFor(context, customerId);
  const inProse = (text: string): string => hide(withoutSecrets(text));
  const rows = await context.db
    .select({ entry: logEntries, who: users.name })
    .from(logEntries)
    .innerJoin(users, eq(users.id, logEntries.userId))
    .where(allOf(eq(logEntries.assessmentId, id), eq(logEntries.isPrinted, true)))
    .orderBy(logEntries.at, logEntries.sequence);
  return rows.map(
    ({ who, entry: { at, kind, source, target, summary, command, technique, leftBehind, isCleanedUp } }) => ({
      ...{ at, who, source, technique, target: inProse(target) },
      summary: inProse([SHIFTS[kind], summary].filter(Boolean).join('. ')),
      command: hide(commandWithoutSecrets(command)),
      leftBehind:
        leftBehind && `${isCleanedUp ? t('Made and removed again') : t('Left behind')}: ${inProse(leftBehind)}`,
    }),
  );
}

export async function loadBlockData(
  context: Context,
  assessment: AssessmentRow,
  wanted: GeneratedBlock[],
): Promise<BlockData> {
  return {
    ...(wanted.includes('roadmap') && { deadlineDays: await deadlinesOf(context, assessment.customerId) }),
    ...(wanted.includes('contacts') && { contacts: await contactsOf(context, assessment) }),
    ...(wanted.includes('hostsAndPorts') && { ports: await portsOf(context, assessment) }),
    ...(wanted.includes('timeline') && { timeline: await timelineOf(context, assessment) }),
    ...(wanted.includes('changes') && { previous: await previousOf(context, assessment) }),
  };
}
