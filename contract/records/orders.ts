import { defineRecords } from '../resource/records';
import { SELLERS } from '../roles';
import { BilledInstalment, InstalmentMarks, InvoiceLine, OwedInstalment, StatementLine } from '../schemas/orders';

export const orderRecords = defineRecords('orders', {
  readers: SELLERS,
  views: [StatementLine, InvoiceLine],
  under: ['vendors'],
  search: ['name', 'customerName', 'billTo', 'purchaseOrder', 'quoteName'],
  filters: ['invoiced', 'sellerId', 'subscriptionId', 'month', 'currency'],
  sort: [
    '-soldOn',
    'customerName',
    'billTo',
    'amountDue',
    'bought',
    'resold',
    'margin',
    'netBought',
    'netResold',
    'netMargin',
    'invoicedOn',
  ],
});

export const instalmentRecords = defineRecords('instalments', {
  readers: SELLERS,
  views: [OwedInstalment, BilledInstalment],
  search: ['customerName', 'services', 'billTo', 'purchaseOrder', 'quoteName', 'invoiceNumber'],
  filters: ['state', 'kind', 'orderId', 'sellerId', 'currency'],
  sort: ['dueOn', 'position', 'customerName', 'billTo', 'amountDue', 'invoicedOn', 'paidOn'],
  writes: { sales: InstalmentMarks },
});

declare module '../api' {
  interface Declared {
    orderRecords: typeof orderRecords.calls;
    instalmentRecords: typeof instalmentRecords.calls;
  }
}
