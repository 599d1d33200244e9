import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { eq, isNotNull, sql } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { INTEGRATION_EVENTS } from '@contract/integrations';
import type { IntegrationChanges, IntegrationSettings } from '@contract/schemas/integrations';
import { SEVERITIES } from '@contract/severity';
import { ofOwnCompany } from '../../access/integrations';
import { projectScope } from '../../access/projects';
import type { Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { conflict, invalid, type FieldProblems } from '../../platform/errors';
import { addressProblem } from '../../platform/outbound/addresses';
import { changedFields } from '../../platform/resource/writer';
import { integrations, tickets, type IntegrationRow } from '../../schema/integrations';
import { sealed, secretsOf } from './connection';
import { hurry } from './health';
import type { Field, Kind, Secrets } from './kind';
import { kindOf } from './kinds';

const MOST_PER_COMPANY = 50;

interface Values {
  settings: IntegrationSettings;
  secrets: Secrets;
}

export function defaultsOf(
  kind: Kind,
): Pick<IntegrationRow, 'name' | 'settings' | 'projectIds' | 'severities' | 'events'> {
  return {
    name: kind.name,
    settings: Object.fromEntries(kind.fields.flatMap(({ name, initial }) => (initial ? [[name, initial]] : []))),
    projectIds: [],
    severities: SEVERITIES.filter((severity) => !kind.tracker || severity !== 'info'),
    events: kind.tracker
      ? ['finding.published']
      : INTEGRATION_EVENTS.filter((event) => kind.signs || event !== 'finding.updated'),
  };
}

const missingFrom = (kind: Kind, { settings, secrets }: Values): Field[] =>
  kind.fields.filter(
    ({ name, isRequired, isSecret, isCredential }) =>
      isRequired && !(isSecret ? secrets : settings)[name] && !(isCredential && secrets.accessToken),
  );

function problemWith({ runtime }: Work, field: Field | undefined, value: string | boolean): string | false | undefined {
  if (!field) return t('This field cannot be used here.');
  if ((field.type === 'boolean') !== (typeof value === 'boolean'))
    return field.type === 'boolean' ? t('Answer yes or no.') : t('Enter text.');
  if (typeof value === 'boolean' || value === '') return undefined;
  if (field.isSecret && /[^!-~]/.test(value))
    return t('This has a space or another character that cannot be part of it. Copy it again.');
  return (field.isAddress && addressProblem(value, runtime.config.outboundAllow)) || field.check?.(value);
}

/** An empty secret keeps the stored one. A pasted credential takes the place of a consent. */
function merge(work: Work, kind: Kind, before: Values, given: IntegrationSettings): Values {
  const settings = { ...before.settings };
  const pasted: Secrets = {};
  const problems: FieldProblems = {};
  let keepsSecrets = true;
  for (const [name, typed] of Object.entries(given)) {
    const field = kind.fields.find((each) => each.name === name);
    const problem = problemWith(work, field, typed);
    if (problem) problems[`settings.${name}`] = problem;
    const value = field?.isPlace && typeof typed === 'string' ? typed.replace(/\/+$/, '') : typed;
    if (!field?.isSecret) settings[name] = value;
    else if (value) pasted[name] = String(value);
    if (field?.isSecret && field.isCredential && value) keepsSecrets = false;
    if (field?.isAddress && field.isPlace && value !== before.settings[name] && !before.secrets.accessToken)
      keepsSecrets = false;
  }
  const values = { settings, secrets: { ...(keepsSecrets && before.secrets), ...pasted } };
  for (const { name } of missingFrom(kind, values)) problems[`settings.${name}`] ??= t('This is required.');
  if (Object.keys(problems).length > 0) throw invalid(problems);
  return values;
}

async function save(work: Work, row: IntegrationRow, changes: Partial<IntegrationRow>, action: string): Promise<void> {
  await work.db
    .update(integrations)
    .set({ ...changes, version: sql`version + 1` })
    .where(eq(integrations.id, row.id));
  await work.record(`integration.${action}`, row, changedFields(row, changes));
}

/** What was wrong may have been put right, so what waits is tried at once. */
async function freshStart(work: Work, id: string): Promise<Partial<IntegrationRow>> {
  await hurry(work, id);
  return { problem: '', failingSince: null, toldAt: null, restsUntil: null, workedAt: null };
}

async function insert(
  work: Work,
  kind: Kind,
  { settings, secrets }: Values,
  chosen: Partial<IntegrationRow> = {},
): Promise<IntegrationRow> {
  const { actor, db, now, runtime } = work;
  if ((await db.$count(integrations, ofOwnCompany(actor))) >= MOST_PER_COMPANY)
    throw conflict(t('A company can have {company} integrations. Remove one first.', { company: MOST_PER_COMPANY }));
  const values = {
    ...defaultsOf(kind),
    ...chosen,
    settings,
    kind: kind.key,
    secret: sealed(runtime, secrets),
    customerId: actor.accountType === 'customer' ? actor.companyId : null,
    isComplete: missingFrom(kind, { settings, secrets }).length === 0,
    pollAt: kind.tracker ? now : null,
    createdAt: now,
  };
  const row = theRow(await db.insert(integrations).values(values).returning());
  await work.record('integration.created', row);
  return row;
}

const newSigningSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

export async function createIntegration(
  work: Work,
  kind: Kind,
  changes: IntegrationChanges,
): Promise<{ id: string; signingSecret?: string }> {
  const { settings: given = {}, version: _version, ...chosen } = changes;
  await projectScope.loadAll(work, chosen.projectIds ?? []);
  const secrets = kind.signs ? { signing: newSigningSecret() } : {};
  const { id } = await insert(
    work,
    kind,
    merge(work, kind, { settings: defaultsOf(kind).settings, secrets }, given),
    chosen,
  );
  return { id, signingSecret: secrets.signing };
}

async function requireSamePlace(work: Work, row: IntegrationRow, settings: IntegrationSettings): Promise<void> {
  const moved = kindOf(row).fields.find(({ name, isPlace }) => isPlace && settings[name] !== row.settings[name]);
  if (
    moved &&
    (await work.db.$count(tickets, allOf(eq(tickets.integrationId, row.id), isNotNull(tickets.attemptedAt))))
  )
    throw invalid({
      [`settings.${moved.name}`]: t('There are tickets there already. Connect the other one as a new integration.'),
    });
}

export async function changeIntegration(work: Work, row: IntegrationRow, changes: IntegrationChanges): Promise<void> {
  const { settings: given, version: _version, ...chosen } = changes;
  await projectScope.loadAll(
    work,
    (chosen.projectIds ?? []).filter((id) => !row.projectIds.includes(id)),
  );
  let update: Partial<IntegrationRow> = chosen;
  if (given) {
    const before = { settings: row.settings, secrets: secretsOf(work.runtime, row) };
    const { settings, secrets } = merge(work, kindOf(row), before, given);
    await requireSamePlace(work, row, settings);
    const secret = isDeepStrictEqual(secrets, before.secrets) ? row.secret : sealed(work.runtime, secrets);
    update = { ...update, settings, secret, isComplete: true };
  }
  const isNewTry = given !== undefined || (chosen.enabled && !row.enabled);
  await save(work, row, { ...update, ...(isNewTry && (await freshStart(work, row.id))) }, 'updated');
}

/** Stores what a provider's consent gave, in an integration or in a new one. Returns its id. */
export async function keepConsent(
  work: Work,
  kind: Kind,
  row: IntegrationRow | undefined,
  given: Partial<Values>,
): Promise<string> {
  const values = {
    settings: { ...(row ?? defaultsOf(kind)).settings, ...given.settings },
    secrets: given.secrets ?? {},
  };
  if (!row) return (await insert(work, kind, values)).id;
  await requireSamePlace(work, row, values.settings);
  const changes = {
    settings: values.settings,
    secret: sealed(work.runtime, values.secrets),
    isComplete: missingFrom(kind, values).length === 0,
  };
  await save(work, row, { ...changes, ...(await freshStart(work, row.id)) }, 'consented');
  return row.id;
}

/** For a day, requests are signed with the former secret too. */
export async function rotateSigningSecret(work: Work, row: IntegrationRow): Promise<string> {
  if (!kindOf(row).signs) throw conflict(t('This integration has no signing secret.'));
  const signing = newSigningSecret();
  const former = {
    formerSigning: secretsOf(work.runtime, row).signing,
    formerUntil: addMilliseconds(work.now, DAY_MS),
  };
  await save(work, row, { secret: sealed(work.runtime, { signing, ...former }) }, 'secret-rotated');
  return signing;
}
