import { createHash } from 'node:crypto';
import { eq, inArray, lt } from 'drizzle-orm';
import { HOUR_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Check } from '@contract/schemas/assessments';
import { inQuotes, listOf } from '@contract/text';
import { loadFirm } from '../../access/firm';
import { shippedPairs } from '../../access/words';
import type { Context } from '../../platform/context';
import { allOf, anyOf, inBatches } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { customers } from '../../schema/companies';
import { dictionaryWords, languageResults, type LanguageFault } from '../../schema/desk';
import { users } from '../../schema/users';
import { languageTask, type Speller } from './language-task';
import { otherLanguageOf } from './other-language';
import { checkAt, type Report, type Rule, type Text } from './report';
import { spellerFor } from './spellers';
import { TRADE_WORDS } from './trade-words';

const TIME_PER_CALL_MS = 20_000;
const KEPT_MS = 30 * 24 * HOUR_MS;
const MOST_PER_TEXT = 50;

const hashOf = (speller: Speller, text: string): string =>
  createHash('sha256').update(JSON.stringify(speller)).update(text).digest('base64');

// One at a time, or each waiting request would start a checker of its own.
let lastTurn: Promise<unknown> = Promise.resolve();
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(task);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function faultsByHash(
  context: Context,
  customerId: string,
  speller: Speller,
  texts: Text[],
): Promise<Map<string, LanguageFault[]>> {
  const { db, runtime, now } = context;
  const wanted = new Map(texts.map(({ prose }) => [hashOf(speller, prose), prose]));
  const known = new Map<string, LanguageFault[]>();
  async function unknownOnes(): Promise<[string, string][]> {
    await inBatches([...wanted.keys()], async (hashes) => {
      const stored = allOf(eq(languageResults.customerId, customerId), inArray(languageResults.hash, hashes));
      for (const { hash, faults } of await db.select().from(languageResults).where(stored)) known.set(hash, faults);
    });
    return [...wanted].filter(([hash]) => !known.has(hash));
  }
  if ((await unknownOnes()).length === 0) return known;
  return inTurn(async () => {
    const unknown = await unknownOnes();
    if (unknown.length === 0) return known;
    const input = { ...speller, texts: unknown.map(([, prose]) => prose), milliseconds: TIME_PER_CALL_MS };
    const results = await runtime.children.run(languageTask, input);
    const rows = results.map((faults, at) => ({ customerId, faults, hash: unknown[at]?.[0] ?? '', createdAt: now }));
    await inBatches(rows, (batch) => db.insert(languageResults).values(batch).onConflictDoNothing());
    for (const { hash, faults } of rows) known.set(hash, faults);
    return known;
  });
}

/** The firm's dictionary, and the names of those who appear in this report. */
async function acceptedWords(
  { db }: Context,
  { assessment: { customerId, language: written }, scope, affected }: Report,
): Promise<Set<string>> {
  const named = [
    await loadFirm(db),
    ...scope,
    ...[...affected.values()].flat(),
    ...(await db.select({ name: customers.name }).from(customers).where(eq(customers.id, customerId))),
    ...(await db
      .select({ name: users.name })
      .from(users)
      .where(anyOf(eq(users.accountType, 'staff'), eq(users.customerId, customerId)))),
  ];
  return new Set([
    ...TRADE_WORDS,
    // The terms that testers borrow from English, as the shipped texts use them.
    ...shippedPairs(written).flatMap(([, text]) => text.toLowerCase().match(/\p{L}+/gu) ?? []),
    ...(await db.select().from(dictionaryWords)).map(({ word }) => word),
    ...named.flatMap(({ name }) => name.toLowerCase().match(/\p{L}+/gu) ?? []),
  ]);
}

function inWords(text: Text, { rule, quote, advice, suggestions }: LanguageFault): Check {
  const quoted = suggestions.map((each) => inQuotes(each));
  const guess = quoted.length > 0 ? ` ${t('Did you mean {quoted}?', { quoted: listOf(quoted, 'disjunction') })}` : '';
  const problem =
    rule === 'spelling'
      ? t('“{quote}” is not in the dictionary.{guess}', { quote, guess })
      : `${inQuotes(quote)}. ${advice.replace(/`([^`]*)`/g, '“$1”')}`;
  return { ...checkAt(text, rule, problem, quote), suggestions };
}

export const language: Rule = async (report, context) => {
  const speller = await spellerFor(context.runtime.config, report.assessment.language);
  if (!speller) return [];
  // Every word of a text in another language would be flagged, and it has a check of its own.
  const texts = report.texts.filter(
    ({ prose }) => /\p{L}/u.test(prose) && !otherLanguageOf(prose, report.assessment.language),
  );
  const faults = await faultsByHash(context, report.assessment.customerId, speller, texts);
  const accepted = await acceptedWords(context, report);
  const isAccepted = (word: string): boolean => accepted.has(word) || accepted.has(word.replace(/['’]?s$/, ''));
  const unread = texts.filter(({ prose }) => !faults.has(hashOf(speller, prose))).length;
  const message = t(
    '{unread, plural, one {# text} other {# texts}} of this long report still await the spelling and grammar check. Check again to go on.',
    { unread },
  );
  return [
    ...texts.flatMap((text) =>
      (faults.get(hashOf(speller, text.prose)) ?? [])
        .filter(({ rule, quote }) => rule !== 'spelling' || !isAccepted(quote.toLowerCase()))
        .slice(0, MOST_PER_TEXT)
        .map((fault) => inWords(text, fault)),
    ),
    ...(unread > 0 ? [{ rule: 'unfinished', message, findingId: null }] : []),
  ];
};

export const forgetLanguageResults: Routine = {
  name: 'forget-language-results',
  async run({ db, now }) {
    await db.delete(languageResults).where(lt(languageResults.createdAt, addMilliseconds(now, -KEPT_MS)));
  },
};
