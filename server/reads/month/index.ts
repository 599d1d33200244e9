import { Readable } from 'node:stream';
import { monthCalls } from '@contract/calls/month';
import { addDays, addMonths } from '@contract/dates';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { minorUnitsPerMajor, sumOf } from '@contract/money';
import type { FigureRow, Month, MonthQuery, RowsQuery } from '@contract/schemas/month';
import { loadFirm } from '../../access/firm';
import { seesCosts } from '../../access/time';
import type { Context } from '../../platform/context';
import { forbidden } from '../../platform/errors';
import { read, SENT } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { sendSpreadsheet } from '../../platform/spreadsheets/send';
import type { Cell } from '../../platform/spreadsheets/tasks';
import { decidedQuotes, renewalsDue, timeRows, utilizationIn } from './activity';
import { cellsOf, earningsBy, moneyRows, type Period } from './earnings';

async function requireCostReader({ db, actor }: Context): Promise<void> {
  if (!seesCosts(actor, (await loadFirm(db)).settings))
    throw forbidden(t('Costs and margins are for admins, and those whom they name.'));
}

function periodOf({ actor }: Context, { month = actor.today.slice(0, 7), span }: MonthQuery): Period {
  const first = `${month}-01`;
  return { first: span === 'year' ? addMonths(first, -11) : first, last: addDays(addMonths(first, 1), -1) };
}

async function figuresOf(context: Context, query: MonthQuery): Promise<Month> {
  const period = periodOf(context, query);
  const cells = await cellsOf(context, periodOf(context, { ...query, span: 'year' }));
  const ofYear = cells.filter((cell) => cell.month_key);
  const own = ofYear.filter((cell) => cell.month_key >= period.first.slice(0, 7));
  const [decided, renewals] = [await decidedQuotes(context, period), await renewalsDue(context, period)];
  const won = decided.filter(({ isWon }) => isWon).length;
  const amounts = [...new Set(renewals.flatMap(({ currency }) => currency ?? []))].map((currency) => ({
    currency,
    amount: sumOf(renewals.map((row) => (row.currency === currency ? (row.amount ?? 0) : 0))),
  }));
  return {
    month: period.last.slice(0, 7),
    totals: earningsBy(own),
    by: {
      month: earningsBy(ofYear, 'month'),
      service: earningsBy(own, 'service'),
      partner: earningsBy(own, 'partner'),
      customer: earningsBy(own, 'customer'),
    },
    daysInProgress: sumOf(cells.map((cell) => (cell.month_key ? 0 : cell.days))),
    utilization: await utilizationIn(context, period),
    quotes: { won, lost: decided.length - won },
    renewals: { count: renewals.length, amounts },
  };
}

function rowsBehind(context: Context, query: RowsQuery): Promise<FigureRow[]> {
  const { figure, by, key } = query;
  const period = periodOf(context, by === 'month' ? { ...query, span: 'year' } : query);
  if (figure === 'time') return timeRows(context, period, by === 'person' ? key : undefined);
  if (figure === 'quotes') return decidedQuotes(context, period);
  return figure === 'renewals' ? renewalsDue(context, period) : moneyRows(context, period, query);
}

const cellsFor = ({ on, customerName, what, days, currency, amount }: FigureRow): Cell[] => [
  ...[{ date: on }, customerName, what, days, currency],
  currency && amount !== null ? amount / minorUnitsPerMajor(currency) : null,
];

const readers = { roles: ['manager', 'sales'] } as const;

export const monthRead: Module = {
  routes: [
    read(monthCalls['GET /month'], readers, async ({ context, query }) => {
      await requireCostReader(context);
      return { figures: await figuresOf(context, query) };
    }),
    read(monthCalls['GET /month/rows'], readers, async ({ context, query, response }) => {
      await requireCostReader(context);
      const rows = await rowsBehind(context, query);
      if (!query.export) return { count: rows.length, rows: rows.slice(0, LIMITS.listRows) };
      await context.transact((work) => work.record('month.exported', null, [query.figure]));
      const table = [
        [t('Date'), t('Customer'), t('What'), t('Days'), t('Currency'), t('Amount')],
        ...rows.map(cellsFor),
      ];
      await sendSpreadsheet(context, response, { name: query.figure, format: query.export }, Readable.from([table]));
      return SENT as never;
    }),
  ],
};
