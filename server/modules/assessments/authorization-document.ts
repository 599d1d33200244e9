import { eq } from 'drizzle-orm';
import { readableOnWhite } from '@contract/color';
import { formatDate, formatDateRange, formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { ASSET_TYPE_LABELS } from '@contract/labels';
import { brandingFor, loadFirm } from '../../access/firm';
import { loadWords } from '../../access/words';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { factTable, paragraph, plain, type Block, type Layout } from '../../platform/documents/layout';
import { renderDocument } from '../../platform/documents/render';
import type { StoredFile } from '../../platform/files';
import type { Job } from '../../platform/jobs/job';
import { inLanguage } from '../../platform/language';
import { assessments, authorizationFiles, authorizations, type AuthorizationRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { uploads } from '../../schema/files';
import { people, users } from '../../schema/users';

const heading = (text: string): Block => ({ type: 'heading', level: 2, text });
const lines = (text: string, ifEmpty: string): Block[] =>
  (text.trim() || ifEmpty).split(/(?<!\s)\s*\n\s*/).map(paragraph);

async function signature({ db }: Context, signed: AuthorizationRow, timeZone: string): Promise<Block> {
  const { signerName, paperUploadId, paperSignedOn, createdAt, createdById } = signed;
  const user = theRow(
    await db
      .select({ name: users.name, email: people.email })
      .from(users)
      .innerJoin(people, eq(people.id, users.personId))
      .where(eq(users.id, createdById)),
  );
  const moment = `${formatInstant(createdAt, timeZone)} (${timeZone})`;
  const [paper] = paperUploadId ? await db.select().from(uploads).where(eq(uploads.id, paperUploadId)) : [];
  if (!paper || !paperSignedOn) {
    return factTable([
      [t('Signed by'), signerName],
      [t('Signed'), t('In the portal, {moment}', { moment })],
      [t('Account'), `${user.name}, ${user.email}`],
    ]);
  }
  return factTable([
    [t('Signed by'), signerName],
    [t('Signed'), t('On paper, {paperSignedOn}', { paperSignedOn: formatDate(paperSignedOn) })],
    [t('Recorded'), t('By {user}, {moment}', { user: user.name, moment })],
    [t('Paper'), paper.name],
    [t('Its SHA-256'), [{ text: paper.sha256, code: true }]],
  ]);
}

async function layOutAuthorization(context: Context, signed: AuthorizationRow): Promise<Layout> {
  const { db } = context;
  const { customerId, scope, exclusions, sourceAddresses, emergencyContact } = signed;
  const firm = await loadFirm(db);
  const branding = await brandingFor(db, { customerId });
  const assessment = theRow(await db.select().from(assessments).where(eq(assessments.id, signed.assessmentId)));
  const customer = theRow(await db.select().from(customers).where(eq(customers.id, customerId)));
  const owner = customer.legalName || customer.name;
  return {
    title: t('Authorization to test'),
    subtitle: assessment.name,
    author: branding.displayName,
    color: readableOnWhite(branding.primaryColor),
    footer: (await loadWords(db, customer.language)).of(branding.reportFooter),
    isDraft: false,
    facts: [
      [t('Customer'), owner],
      [t('Tester'), firm.name],
      [t('Window'), formatDateRange(signed.startsOn, signed.endsOn)],
    ],
    blocks: [
      paragraph(
        t(
          'The signer confirms that {owner} may have the targets below tested, and permits {firm} to test them on the days of the window. Other targets or days need a new authorization.',
          { owner, firm: firm.name },
        ),
      ),
      heading(t('Targets')),
      {
        type: 'table',
        header: [t('Target'), t('Type')].map(plain),
        rows: scope.map(({ address, type }) => [plain(address), plain(ASSET_TYPE_LABELS[type])]),
        widths: [4, 1],
      },
      heading(t('Exclusions')),
      ...lines(exclusions, t('None.')),
      heading(t('Testers’ source addresses')),
      ...lines(sourceAddresses, t('Not given.')),
      heading(t('Emergency contact')),
      ...lines(emergencyContact, t('Not given.')),
      heading(t('Signature')),
      await signature(context, signed, firm.timeZone),
    ],
    images: {},
  };
}

export async function fileOf({ db }: Context, id: string): Promise<StoredFile | undefined> {
  return (await db.select().from(authorizationFiles).where(eq(authorizationFiles.authorizationId, id)))[0];
}

/** The file is made once and never replaced. */
export async function fileAuthorization(context: Context, id: string): Promise<void> {
  const [signed] = await context.db.select().from(authorizations).where(eq(authorizations.id, id));
  if (!signed || (await fileOf(context, id))) return;
  const { language } = theRow(await context.db.select().from(customers).where(eq(customers.id, signed.customerId)));
  const keep = (file: StoredFile): Promise<void> =>
    context.transact(async (work) => {
      await work.db.insert(authorizationFiles).values({ ...file, authorizationId: id, customerId: signed.customerId });
      await work.record('assessment.authorization-filed', { ...signed, id: signed.assessmentId });
    });
  await inLanguage(language, async () =>
    renderDocument(context.runtime, await layOutAuthorization(context, signed), 'pdf', keep),
  );
}

export const renderAuthorization: Job = {
  name: 'render-authorization',
  lane: 'render',
  on: ['authorization.signed'],
  run: (context, { id }) => fileAuthorization(context, id),
};
