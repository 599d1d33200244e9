import { z } from 'zod';
import { PURPOSES } from '../contacts';
import { t } from '../i18n';
import { defineRecords } from '../resource/records';
import { titled } from '../resource/titled';
import { ROLES, SELLERS } from '../roles';
import { EmailOrEmpty, Id, Name, Reference, ShortText, VersionedRecord } from '../schemas/common';

const Changes = z.object({
  name: Name,
  jobTitle: ShortText,
  email: EmailOrEmpty,
  phone: ShortText,
  purposes: z
    .array(z.enum(PURPOSES))
    .max(PURPOSES.length)
    .meta(titled(() => t('Contact for'))),
});
const { purposes, ...details } = Changes.shape;

const KEEPERS = [...SELLERS, 'manager', 'customer-admin'] as const;

export const contactRecords = defineRecords('contacts', {
  readers: ROLES.filter((role) => role !== 'proofreader'),
  views: [
    VersionedRecord.extend({
      ...{ purposes, ...details },
      ...{ customerId: Id.nullable(), customer: Reference.nullable() },
      ...{ vendorId: Id.nullable(), vendor: Reference.nullable() },
    }),
  ],
  under: ['customers', 'vendors'],
  search: ['name', 'email', 'jobTitle', 'customer', 'vendor'],
  filters: ['purposes', 'customerId', 'vendorId'],
  sort: ['name', 'customer', 'vendor'],
  writes: {
    sales: Changes,
    manager: Changes,
    'vendor-admin': Changes,
    'vendor-member': Changes,
    'customer-admin': Changes,
  },
  deleters: KEEPERS,
  create: {
    roles: KEEPERS,
    required: ['name'],
    parent: [
      { path: 'customers', field: 'customerId' },
      { path: 'vendors', field: 'vendorId' },
    ],
  },
});

declare module '../api' {
  interface Declared {
    contactRecords: typeof contactRecords.calls;
  }
}
