import { eq } from 'drizzle-orm';
import { hostOf, locationOf, rangeOf, wordsIn, type Target } from '@contract/addresses';
import { dateIn, formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { coverageOf, excludedIn } from '../../access/coverage';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { authorizations, type AssessmentRow } from '../../schema/assessments';
import type { LogRow } from '../../schema/notebook';

const MOST_WORDS = 200;

const reach = (targets: Pick<Target, 'address'>[]): ReturnType<typeof coverageOf> =>
  coverageOf(
    targets.map(({ address }) => ({ address, aliases: [], hosts: rangeOf(address) ? [] : [hostOf(address)] })),
  );

const targetsIn = (text: string): Target[] =>
  wordsIn(text.replace(/["'=@]/g, ' '))
    .slice(0, MOST_WORDS)
    .flatMap((word) => (/[.:]/.test(word) && locationOf(word)?.target) || []);

type Judged = Pick<LogRow, 'at' | 'kind' | 'source' | 'target' | 'command'>;

/** Names the target where only the command does, and says how the entry departs from what was signed by then. */
export async function judge(
  { db }: Context,
  assessment: AssessmentRow,
  entry: Judged,
): Promise<Pick<LogRow, 'target' | 'warning'>> {
  const all = await db
    .select()
    .from(authorizations)
    .where(eq(authorizations.assessmentId, assessment.id))
    .orderBy(authorizations.sequence);
  const day = dateIn((await loadFirm(db)).timeZone, entry.at);
  const signed = all.findLast(({ createdAt, paperSignedOn }) =>
    paperSignedOn ? paperSignedOn <= day : createdAt <= entry.at,
  );
  const isInScope = reach(signed?.scope ?? []);
  // In a command, a name that is not in the scope is as likely to be a file's.
  const isTarget = (found: Target): boolean =>
    isInScope(found) || found.address.includes('://') || Boolean(rangeOf(found.address));
  const targets = entry.target ? targetsIn(entry.target) : targetsIn(entry.command).filter(isTarget);
  const target = entry.target || [...new Set(targets.map(({ address }) => address))].join(', ').slice(0, 500);
  if (entry.kind === 'stop') return { target, warning: '' };
  if (!signed) return { target, warning: t('Nothing had been authorized at that time.') };

  const isExcluded = reach(excludedIn(signed.exclusions).filter(({ address }) => !address.includes('://')));
  const sources = targetsIn(signed.sourceAddresses);
  const named = (some: Target[]): string => listOf(some.map(({ address }) => address));
  const [outside, excluded] = [targets.filter((each) => !isInScope(each)), targets.filter(isExcluded)];
  const problems = [
    (day < signed.startsOn || day > signed.endsOn) && t('{day} is not an authorized day.', { day: formatDate(day) }),
    assessment.heldAt && assessment.heldAt <= entry.at && t('The test was on hold.'),
    outside.length > 0 && t('Not in the authorized scope: {outside}.', { outside: named(outside) }),
    excluded.length > 0 && t('Excluded by the authorization: {excluded}.', { excluded: named(excluded) }),
    sources.length > 0 &&
      !targetsIn(entry.source).every(reach(sources)) &&
      t('{source} is not an agreed source address.', { source: entry.source }),
  ];
  return { target, warning: problems.filter(Boolean).join(' ') };
}
