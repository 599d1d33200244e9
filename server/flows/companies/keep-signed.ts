import { eq, isNotNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { fileAuthorization } from '../../modules/assessments';
import { quoteFile } from '../../modules/quotes';
import { systemContext, type Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { assessments, authorizationFiles, authorizations } from '../../schema/assessments';
import type { keptDocuments } from '../../schema/deletions';
import { uploads } from '../../schema/files';
import { nameOfQuote, quotes } from '../../schema/quotes';

export type Kept = Omit<typeof keptDocuments.$inferInsert, 'createdAt' | 'customerName'>;

async function authorizationsOf(context: Context, customerId: string): Promise<Kept[]> {
  const { db } = context;
  const isTheirs = eq(authorizations.customerId, customerId);
  for (const { id } of await db.select({ id: authorizations.id }).from(authorizations).where(isTheirs))
    await fileAuthorization(context, id);
  const rows = await db
    .select({ signed: authorizations, file: authorizationFiles, test: assessments.name, paper: uploads })
    .from(authorizations)
    .innerJoin(authorizationFiles, eq(authorizationFiles.authorizationId, authorizations.id))
    .innerJoin(assessments, eq(assessments.id, authorizations.assessmentId))
    .leftJoin(uploads, eq(uploads.id, authorizations.paperUploadId))
    .where(isTheirs);
  return rows.map(({ signed, file: { storageKey, size }, test, paper }) => ({
    ...{ id: signed.id, signerName: signed.signerName, signedAt: signed.createdAt, storageKey, size },
    kind: 'authorization',
    name: t('Authorization for {test}', { test }),
    targets: signed.scope.map(({ address }) => address).join(', '),
    paperStorageKey: paper?.storageKey,
    paper: paper && { name: paper.name, contentType: paper.contentType, size: paper.size },
  }));
}

async function statementsOf(context: Context, customerId: string): Promise<Kept[]> {
  const isSigned = allOf(eq(quotes.customerId, customerId), isNotNull(quotes.signedSha256));
  const kept: Kept[] = [];
  for (const quote of await context.db.select().from(quotes).where(isSigned)) {
    const { storageKey, size } = await quoteFile(await systemContext(context.runtime), quote, 'signed');
    kept.push({
      ...{
        id: quote.id,
        signerName: quote.answeredByName,
        signedAt: quote.answeredAt ?? context.now,
        storageKey,
        size,
      },
      kind: 'statement-of-work',
      name: t('Statement of work {quote}', { quote: nameOfQuote(quote) }),
    });
  }
  return kept;
}

/** What a customer signed, which is the firm's legal cover. A PDF that is not made yet is made now. */
export async function signedBy(context: Context, customerId: string): Promise<Kept[]> {
  return [...(await authorizationsOf(context, customerId)), ...(await statementsOf(context, customerId))];
}
