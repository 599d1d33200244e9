import { defineRecords } from '../resource/records';
import { User } from '../schemas/users';

export const INVITERS = ['manager', 'sales', 'vendor-admin', 'customer-admin'] as const;

export const userRecords = defineRecords('users', {
  readers: INVITERS,
  views: [User],
  under: ['customers', 'vendors'],
  search: ['name', 'email', 'company'],
  filters: ['accountType', 'roles', 'status', 'confirmed', 'vendorId', 'customerId'],
  sort: ['name', 'email', 'company', 'status', 'lastSignInAt'],
});

declare module '../api' {
  interface Declared {
    userRecords: typeof userRecords.calls;
  }
}
