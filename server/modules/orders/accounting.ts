import { orderCalls } from '@contract/calls/orders';
import { addDays, formatDateRange, type CalendarDate } from '@contract/dates';
import { minorUnitsPerMajor } from '@contract/money';
import type { FirmSettings } from '@contract/schemas/firm';
import { PAYMENT_DUES, type Instalment } from '@contract/schemas/orders';
import { loadFirm } from '../../access/firm';
import { read } from '../../platform/http/route';
import { csvLine } from '../../platform/spreadsheets/csv';
import { instalmentResource } from './instalments';

type Due = Required<Instalment>;
type Settings = FirmSettings['accounting'];

/** What both programs want of a row, which becomes an invoice of one line. */
function invoiceOf(row: Due, today: CalendarDate, settings: Settings) {
  function written(day: CalendarDate): string {
    const [year, month, date] = day.split('-');
    return (settings.dateOrder === 'day-first' ? [date, month, year] : [month, date, year]).join('/');
  }
  const major = (amount: number): number => amount / minorUnitsPerMajor(row.currency);
  const term = formatDateRange(row.termStartsOn, row.termEndsOn);
  return {
    ...row,
    ...{ date: written(today), payBy: written(addDays(today, settings.paymentDays)) },
    ...{ amount: major(row.netAmount), tax: major(row.netTax), accountCode: settings.accountCode },
    taxType: row.netTax === 0 ? settings.untaxedType : settings.taxedType,
    memo: [row.quoteName, row.purchaseOrder].filter(Boolean).join(', '),
    description: [`${row.services} for ${row.customerName}`, term, row.name, row.reason].filter(Boolean).join('. '),
  };
}
type Invoice = ReturnType<typeof invoiceOf>;
type Columns = Record<string, ((invoice: Invoice) => string | number) | null>;

const blank = (...names: string[]): Columns => Object.fromEntries(names.map((name) => [name, null]));

// Each in the order of the program's own template.
const XERO: Columns = {
  '*ContactName': (row) => row.billTo,
  EmailAddress: (row) => row.billingEmail,
  POAddressLine1: (row) => row.billingAddress.replace(/(?<!\s)\s*\n\s*/g, ', '),
  ...blank('POAddressLine2', 'POAddressLine3', 'POAddressLine4', 'POCity', 'PORegion', 'POPostalCode', 'POCountry'),
  '*InvoiceNumber': (row) => row.reference,
  Reference: (row) => row.memo,
  '*InvoiceDate': (row) => row.date,
  '*DueDate': (row) => row.payBy,
  ...blank('Total', 'InventoryItemCode'),
  '*Description': (row) => row.description,
  '*Quantity': () => 1,
  '*UnitAmount': (row) => row.amount,
  Discount: null,
  '*AccountCode': (row) => row.accountCode,
  '*TaxType': (row) => row.taxType,
  TaxAmount: (row) => row.tax,
  ...blank('TrackingName1', 'TrackingOption1', 'TrackingName2', 'TrackingOption2'),
  Currency: (row) => row.currency,
  BrandingTheme: null,
};

const QUICKBOOKS: Columns = {
  '*InvoiceNo': (row) => row.reference,
  '*Customer': (row) => row.billTo,
  '*InvoiceDate': (row) => row.date,
  '*DueDate': (row) => row.payBy,
  ...blank('Terms', 'Location'),
  Memo: (row) => row.memo,
  'Item(Product/Service)': null,
  ItemDescription: (row) => row.description,
  ItemQuantity: () => 1,
  ItemRate: (row) => row.amount,
  '*ItemAmount': (row) => row.amount,
  ItemTaxCode: (row) => row.taxType,
  ItemTaxAmount: (row) => row.tax,
  Currency: (row) => row.currency,
};

export const accountingRoute = read(
  orderCalls['GET /instalments/accounting'],
  { roles: ['sales'] },
  async ({ context, query: { program }, response }) => {
    const { today } = context.actor;
    const { accounting } = (await loadFirm(context.db)).settings;
    const columns = program === 'xero' ? XERO : QUICKBOOKS;
    const lines = [csvLine(Object.keys(columns))];
    // QuickBooks imports no credit notes, so those stay due here until they are entered by hand.
    const kinds = program === 'xero' ? {} : { kind: [...PAYMENT_DUES] };
    for await (const batch of await instalmentResource.listAll(context, { state: 'due', ...kinds })) {
      const invoices = batch.map((row) => invoiceOf(row as Due, today, accounting));
      lines.push(...invoices.map((invoice) => csvLine(Object.values(columns).map((cell) => cell?.(invoice) ?? null))));
    }
    await context.transact((work) => work.record('instalment.exported', null, Object.keys(columns)));
    await response
      .type('text/csv; charset=utf-8')
      .header('content-disposition', `attachment; filename="${program}-${today}.csv"`)
      .send(lines.join(''));
  },
);
