import { z } from 'zod';
import { t } from '../i18n';
import { defineRecords } from '../resource/records';
import { AuditEntry } from '../schemas/audit';
import { CalendarDate } from '../schemas/common';

export const auditRecords = defineRecords('auditentries', {
  readers: ['admin'],
  views: [AuditEntry],
  only: 'lists',
  search: ['action', 'actor', 'customer', 'about', 'formerNames', 'ip'],
  filters: ['action', 'actorId', 'customerId', 'recordId'],
  namedFilters: {
    noun: z.string().regex(/^[\w-]{1,50}$/, { error: () => t('Enter a noun, such as quote.') }),
    from: CalendarDate,
    to: CalendarDate,
  },
  sort: ['-createdAt', 'sequence', 'action', 'actor'],
});

declare module '../api' {
  interface Declared {
    auditRecords: typeof auditRecords.calls;
  }
}
