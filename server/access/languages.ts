import { eq } from 'drizzle-orm';
import type { Language } from '@contract/languages';
import type { Context } from '../platform/context';
import type { Db } from '../platform/database/database';
import { theRow } from '../platform/database/sql';
import { inLanguage } from '../platform/language';
import type { Mail } from '../platform/mail/template';
import { customers } from '../schema/companies';
import { people, users } from '../schema/users';
import { loadFirm } from './firm';

export const languageOfCustomer = async (db: Db, id: string): Promise<Language> =>
  theRow(await db.select({ language: customers.language }).from(customers).where(eq(customers.id, id))).language;

/** A customer's, or else the firm's. */
export const languageOfCompany = async (db: Db, customerId?: string | null): Promise<Language> =>
  customerId ? languageOfCustomer(db, customerId) : (await loadFirm(db)).settings.language;

export interface Addressee {
  email: string;
  /** For someone who may have no account, such as a prospect. */
  customerId?: string | null;
}

/** The one that they chose, or their browser's, or their company's, or the firm's. */
async function languageOf(db: Db, { email, customerId }: Addressee): Promise<Language> {
  const [person] = await db
    .select({ chosen: people.language, browsed: people.browserLanguage, customerId: users.customerId })
    .from(people)
    .leftJoin(users, eq(users.personId, people.id))
    .where(eq(people.email, email))
    .orderBy(users.createdAt)
    .limit(1);
  return person?.chosen ?? person?.browsed ?? languageOfCompany(db, customerId ?? person?.customerId);
}

/** With `to`, it goes to another address of theirs. */
type Letter = Omit<Mail, 'to'> & { to?: string };

/** `write` runs in the addressee's language. For jobs. */
export async function mailTo(
  { db, runtime }: Context,
  addressee: Addressee,
  write: () => Letter | Promise<Letter>,
): Promise<void> {
  await inLanguage(await languageOf(db, addressee), async () =>
    runtime.mailer.send({ to: addressee.email, ...(await write()) }),
  );
}
