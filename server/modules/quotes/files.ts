import { buffer } from 'node:stream/consumers';
import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { languageOfCustomer } from '../../access/languages';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { renderBytes } from '../../platform/documents/render';
import { notFound } from '../../platform/errors';
import { inLanguage } from '../../platform/language';
import { nameOfQuote, quoteFiles, type QuoteRow } from '../../schema/quotes';
import { quoteLayout, signatureLayout } from './document';

type QuoteFile = typeof quoteFiles.$inferSelect;
export interface Pdf {
  filename: string;
  content: Buffer;
}

const filenameOf = (quote: QuoteRow, copy?: QuoteFile['copy']): string =>
  copy === 'signed'
    ? t('Quote-{quote}-signed.pdf', { quote: nameOfQuote(quote) })
    : t('Quote-{quote}.pdf', { quote: nameOfQuote(quote) });

const stored = ({ db }: Context, { id }: QuoteRow, copy: QuoteFile['copy']): Promise<QuoteFile[]> =>
  db
    .select()
    .from(quoteFiles)
    .where(allOf(eq(quoteFiles.quoteId, id), eq(quoteFiles.copy, copy)));

const contentOf = async ({ runtime }: Context, { storageKey }: QuoteFile): Promise<Buffer> =>
  buffer(await runtime.files.read(storageKey));

async function typeset(context: Context, quote: QuoteRow, layOut = quoteLayout): Promise<Buffer> {
  const language = quote.status === 'draft' ? await languageOfCustomer(context.db, quote.customerId) : quote.language;
  return inLanguage(language, async () => renderBytes(context.runtime, await layOut(context, quote), 'pdf'));
}

/** The offered pages as they are, then the signatures, with the offered file attached so that its hash can be checked. */
async function countersign(context: Context, quote: QuoteRow): Promise<Uint8Array> {
  const { PDFDocument } = await import('@cantoo/pdf-lib');
  const offered = await contentOf(context, theRow(await stored(context, quote, 'offer')));
  const signatures = await PDFDocument.load(await typeset(context, quote, signatureLayout));
  const signed = await PDFDocument.load(offered, { updateMetadata: false });
  for (const page of await signed.copyPages(signatures, signatures.getPageIndices())) signed.addPage(page);
  await signed.attach(offered, filenameOf(quote), { mimeType: 'application/pdf' });
  return signed.save();
}

/** A stored copy, which is made on first need. Of two that are made at once, the first to be stored counts for both. */
export async function quoteFile(context: Context, quote: QuoteRow, copy: QuoteFile['copy']): Promise<QuoteFile> {
  const [existing] = await stored(context, quote, copy);
  if (existing) return existing;
  if (copy === 'offer' ? quote.status !== 'sent' : !quote.signedSha256) throw notFound('file');
  const { files } = context.runtime;
  const file = await files.keepBytes(await (copy === 'offer' ? typeset(context, quote) : countersign(context, quote)));
  const row = { ...file, copy, quoteId: quote.id, customerId: quote.customerId };
  const [kept] = await context.db.insert(quoteFiles).values(row).onConflictDoNothing().returning();
  if (!kept) await files.remove(file.storageKey);
  return kept ?? theRow(await stored(context, quote, copy));
}

/** An open or accepted quote is always the same file. In any other state it is typeset afresh, and names that state. */
export async function quotePdf(context: Context, quote: QuoteRow, wanted?: QuoteFile['copy']): Promise<Pdf> {
  const isSigned = quote.signedSha256 !== null && quote.status !== 'withdrawn';
  const copy = wanted ?? (isSigned ? 'signed' : quote.status === 'sent' ? 'offer' : undefined);
  const content = copy
    ? await contentOf(context, await quoteFile(context, quote, copy))
    : await typeset(context, quote);
  return { filename: filenameOf(quote, copy), content };
}
