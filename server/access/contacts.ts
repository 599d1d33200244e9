import { eq, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Purpose } from '@contract/contacts';
import { allOf, anyOf, lookUp } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { contacts } from '../schema/contacts';
import { customerScope, vendorScope } from './companies';

/** One whom a seller has only just invited could be anybody, and learns no names. */
export const contactScope = defineScope('contact', contacts, (actor) =>
  anyOf(
    actor.confirmed && customerScope.holds(actor, contacts.customerId),
    actor.confirmed && vendorScope.holds(actor, contacts.vendorId),
  ),
);

/** The contacts that a customer or a vendor has for a purpose. */
export const contactsFor = (companyId: string | SQLWrapper, purpose: Purpose): SQL =>
  allOf(
    anyOf(eq(contacts.customerId, companyId), eq(contacts.vendorId, companyId)),
    sql`${purpose} = any(${contacts.purposes})`,
  );

/** A detail of the first of them who has it. */
export const contactDetail = (
  companyId: string | SQLWrapper,
  purpose: Purpose,
  detail: 'name' | 'email',
): SQL<string | null> =>
  lookUp(
    contacts[detail],
    contacts,
    allOf(contactsFor(companyId, purpose), ne(contacts[detail], '')),
    contacts.createdAt,
  );

/** Those of a customer's signers who can be mailed. */
export const signersOf = (customerId: string | SQLWrapper): SQL =>
  allOf(contactsFor(customerId, 'signer'), ne(contacts.email, ''));
