import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney, parseMoney, plainAmount } from '@contract/money';
import { taxOn } from '@contract/pricing';
import { explainLine, priceServiceLine, totalsOf, type Offer } from '@contract/quoting';
import { percentages } from '../support/sales';

const SEEDED = { seed: 4, numRuns: 300 };
const currencies = fc.constantFrom('USD', 'JPY', 'KWD');
const days = fc.integer({ min: 0, max: 3000 }).map((thousandths) => thousandths / 1000);
const terms = fc.record({
  planDiscount: percentages(100),
  discount: percentages(100),
  wholesaleDiscount: percentages(100),
  markup: percentages(300),
});
const offers = fc
  .tuple(days, days, days, fc.integer({ min: 0, max: 5_000_000 }))
  .map(([baseDays, perUnit, forYes, dayRate]): Offer => ({
    ...{ name: 'Test', baseDays, dayRate },
    questions: [
      { id: 'units', text: 'Units?', type: 'number', required: true, daysPerUnit: perUnit, choices: [] },
      { id: 'extra', text: 'Extra?', type: 'boolean', required: true, daysPerUnit: forYes, choices: [] },
    ],
  }));
const scopes = fc.record({ units: fc.nat(500), extra: fc.boolean(), rounds: fc.integer({ min: 1, max: 12 }) });
const price = (offer: Offer, { rounds, ...answers }: any, on: any) =>
  priceServiceLine({ serviceId: 'test', answers }, offer, on, rounds);
const minorUnitsIn = (shown: string) => Number(shown.replace(/[^\d-]/g, ''));

test('the amounts as they are shown add up to the total, to the minor unit', () => {
  const lines = fc.array(fc.tuple(offers, scopes), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(lines, terms, percentages(30), currencies, (sold, on, taxRate, currency) => {
      const priced = sold.map(([offer, scope]) => price(offer, scope, on));
      const { tax, total, subtotal, wholesaleTotal, margin } = totalsOf(priced, taxRate);
      const shown = (amount: number) => minorUnitsIn(formatMoney(amount, currency));
      expect(priced.reduce((sum, line) => sum + shown(line.resalePrice), shown(tax))).toBe(shown(total));
      expect(wholesaleTotal + margin).toBe(subtotal);
      expect(Math.abs(tax - (subtotal * taxRate) / 100)).toBeLessThan(0.5001);
    }),
    SEEDED,
  );
});

test('the reasons for a price add up to that price', () => {
  fc.assert(
    fc.property(offers, scopes, terms, currencies, (offer, scope, on, currency) => {
      const line = price(offer, scope, on);
      const amounts = explainLine(line, on, currency).filter(([, amount]) => !amount.includes('day'));
      expect(amounts.reduce((sum, [, amount]) => sum + minorUnitsIn(amount), 0)).toBe(line.resalePrice);
    }),
    SEEDED,
  );
});

test('more scope never costs less', () => {
  fc.assert(
    fc.property(offers, scopes, scopes, terms, (offer, small, more, on) => {
      const large = {
        units: small.units + more.units,
        extra: small.extra || more.extra,
        rounds: Math.max(small.rounds, more.rounds),
      };
      for (const figure of ['days', 'listPrice', 'wholesalePrice', 'resalePrice'] as const)
        expect(price(offer, large, on)[figure]).toBeGreaterThanOrEqual(price(offer, small, on)[figure]);
    }),
    SEEDED,
  );
});

test('an amount reads back as it was written', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 10 ** 12 }), currencies, (amount, currency) => {
      expect(parseMoney(plainAmount(amount, currency), currency)).toBe(amount);
    }),
    SEEDED,
  );
  expect([parseMoney('1,250.5', 'USD'), parseMoney('1.005', 'KWD')]).toEqual([125_050, 1005]);
  for (const text of ['12,50', '1.005', '-1', '1e3', '']) expect(parseMoney(text, 'USD'), text).toBeUndefined();
  expect(parseMoney('1.5', 'JPY')).toBeUndefined();
});

test('tax rounds half up', () => {
  expect([taxOn(50, 1), taxOn(49, 1), taxOn(100_000, 8.875)]).toEqual([1, 0, 8875]);
});
