import { contactRecords } from '@contract/records/contacts';
import { customerScope, vendorScope } from '../../access/companies';
import { contactScope } from '../../access/contacts';
import { referenceTo } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { customers, vendors } from '../../schema/companies';
import { contacts } from '../../schema/contacts';

export const contactResource = defineResource(contactRecords, {
  scope: contactScope,
  computed: () => ({
    customer: referenceTo(customers, contacts.customerId),
    vendor: referenceTo(vendors, contacts.vendorId),
  }),
});

export default {
  routes: resourceRoutes(
    contactResource,
    { path: 'customers', scope: customerScope, link: contacts.customerId },
    { path: 'vendors', scope: vendorScope, link: contacts.vendorId },
  ),
} satisfies Module;
